import { graphql } from "../../gql";
import type { GroupsQuery } from "../../gql/graphql";

export const GroupsDocument = graphql(`
  query Groups { groups { name description roles } }
`);

export type Group = GroupsQuery["groups"][number];
