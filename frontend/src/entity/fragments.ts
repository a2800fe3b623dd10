import { graphql } from "../gql";

/** Enough to name an entity, draw its icon and link to it. */
graphql(`
  fragment EntityName on Entity {
    id
    name
    role
    typeName
    status
  }
`);

/** The same, in the reader's language and with the table that a column needs to be told apart. */
graphql(`
  fragment EntityTitle on Entity {
    ...EntityName
    displayName(language: $language)
    parent { id name }
  }
`);

graphql(`
  fragment EntityDescription on Entity {
    description
    maskedAttributes
    translations { language description }
    inheritedDescription { text from { ...EntityTitle } }
  }
`);
