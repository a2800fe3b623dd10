import { graphql } from "../../gql";
import type { UsersQuery } from "../../gql/graphql";

export const UsersDocument = graphql(`
  query Users($text: String, $after: String) {
    users(text: $text, first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { id name roles effectiveRoles groups providedGroups provider disabled }
    }
  }
`);

export type User = UsersQuery["users"]["nodes"][number];

export const UpdateUserDocument = graphql(`
  mutation UpdateUser($id: ID!, $change: UserChange!) {
    userUpdate(id: $id, change: $change) { userErrors { ...Mistake } }
  }
`);
