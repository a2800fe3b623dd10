import { send } from "../../api/send";
import { RestoreDocument } from "../../entity/edit/mutations";
import { graphql } from "../../gql";

const DeleteDocument = graphql(`
  mutation DeleteOneEntity($id: ID!) { entityDelete(entity: { id: $id }) { userErrors { ...Mistake } } }
`);

export const deleteEntity = (id: string) => send(DeleteDocument, { id });

export const restoreEntity = (id: string) => send(RestoreDocument, { id });
