import { graphql } from "../../gql";
import type { RolesQuery } from "../../gql/graphql";

export const RolesDocument = graphql(`
  query Roles { roles { name description actions isBuiltIn } }
`);

export type Role = RolesQuery["roles"][number];
