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

/** The same, in the reader's language and with the table that a column needs to be told apart. */
export const EntityTitle = graphql(`
  fragment EntityTitle on Entity {
    ...EntityName
    displayName(language: $language)
    parent { id name }
  }
`);

export const EntityDescription = graphql(`
  fragment EntityDescription on Entity {
    description
    translations { language description }
    inheritedDescription { text from { ...EntityTitle } }
  }
`);
