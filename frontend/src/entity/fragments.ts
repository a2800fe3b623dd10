import { graphql } from "../gql";

/** Enough to name an entity, draw its icon and link to it. */
export const EntityName = graphql(`
  fragment EntityName on Entity {
    id
    name
    role
    typeName
    status
  }
`);
