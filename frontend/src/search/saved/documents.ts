import { graphql } from "../../gql";

export const SavedSearchesDocument = graphql(`
  query SavedSearches {
    savedSearches { id name savedBy shared text filter sort query }
  }
`);

export const CreateSavedDocument = graphql(`
  mutation SavedSearchCreate($name: String!, $search: SavedSearchInput!, $shared: Boolean!) {
    savedSearchCreate(name: $name, search: $search, shared: $shared) { userErrors { ...Mistake } }
  }
`);

export const UpdateSavedDocument = graphql(`
  mutation SavedSearchUpdate($id: ID!, $name: String, $search: SavedSearchInput, $shared: Boolean) {
    savedSearchUpdate(id: $id, name: $name, search: $search, shared: $shared) {
      userErrors { ...Mistake }
    }
  }
`);

export const DeleteSavedDocument = graphql(`
  mutation SavedSearchDelete($id: ID!) {
    savedSearchDelete(id: $id) { userErrors { ...Mistake } }
  }
`);
