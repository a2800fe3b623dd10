import { read, send } from "../../api/send";
import { graphql } from "../../gql";
import type { EntityChange } from "../../gql/graphql";
import { UpdateEntityDocument } from "./mutations";
import { restoringChange } from "./restoringChange";

const BeforeDocument = graphql(`
  query BeforeDescribing($id: ID!) {
    entity(id: $id) { id attributes { name json source } }
  }
`);

type Edit = {
  id: string;
  version: number;
  /** Set when the text is a translation. */
  language: string | undefined;
  was: string;
  text: string;
};

/** Writes a description, and gives the way to take it back. */
export async function saveDescription({ id, version, language, was, text }: Edit) {
  const saying = (description: string): EntityChange =>
    language ? { translations: [{ language, description }] } : { description };

  const before = (await read(BeforeDocument, { id })).entity?.attributes ?? [];
  const { entityUpdate } = await send(UpdateEntityDocument, { id, version, change: saying(text) });

  // The answer has no entity if the change hid it from the writer.
  const after = entityUpdate.entity?.attributes;
  const change = language || !after ? saying(was) : restoringChange(before, after);
  return () => send(UpdateEntityDocument, { id, change });
}
