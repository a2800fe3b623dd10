import { send } from "../../api/send";
import { graphql } from "../../gql";

const DeleteDocument = graphql(`
  mutation DeleteEntity($id: ID!) { entityDelete(entity: { id: $id }) { userErrors { ...Mistake } } }
`);

const RestoreDocument = graphql(`
  mutation RestoreEntity($id: ID!) {
    entitiesRestore(entities: [{ id: $id }]) { count userErrors { ...Mistake } }
  }
`);

export const deleteEntity = (id: string) => send(DeleteDocument, { id });

export const restoreEntity = (id: string) => send(RestoreDocument, { id });
