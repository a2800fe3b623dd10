import { graphql } from "../../gql";
import type { AccountsQuery } from "../../gql/graphql";

export const AccountsDocument = graphql(`
  query Accounts($after: String) {
    accounts(first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { name disabled catalogLimit entityLimit requestLimit }
    }
  }
`);

export type Account = AccountsQuery["accounts"]["nodes"][number];

export const UpdateAccountDocument = graphql(`
  mutation UpdateAccount($name: String!, $change: AccountChange!) {
    accountUpdate(name: $name, change: $change) { userErrors { ...Mistake } }
  }
`);
