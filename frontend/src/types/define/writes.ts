import { read, send } from "../../api/send";
import { graphql } from "../../gql";
import { TypeDetailDocument } from "../definition";
import { type Draft, draftOf, inputOf } from "./draft";

const CreateDocument = graphql(`
  mutation CreateType($type: TypeInput!) { typesCreate(types: [$type]) { userErrors { ...Mistake } } }
`);

const UpdateDocument = graphql(`
  mutation UpdateType($type: TypeInput!) { typesUpdate(types: [$type]) { userErrors { ...Mistake } } }
`);

const DeleteDocument = graphql(`
  mutation DeleteType($name: String!) { typesDelete(names: [$name]) { userErrors { ...Mistake } } }
`);

export const createType = (draft: Draft) => send(CreateDocument, { type: inputOf(draft) });

export const updateType = (draft: Draft) => send(UpdateDocument, { type: inputOf(draft) });

export const deleteType = (name: string) => send(DeleteDocument, { name });

/** Types have no version, and an update replaces all: it would undo another's work unseen. */
export async function hasChangedSince(start: Draft): Promise<boolean> {
  const { type } = await read(TypeDetailDocument, { name: start.name });
  return !type || JSON.stringify(draftOf(type)) !== JSON.stringify(start);
}
