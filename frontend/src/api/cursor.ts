import { graphql } from "../gql";
import { read } from "./send";

const LatestCursorDocument = graphql(`
  query LatestCursor { latestCursor }
`);

export const latestCursor = async () => (await read(LatestCursorDocument, {})).latestCursor;

let first: Promise<string | undefined> | undefined;

/** Where the log of changes stood when this was first called, which is before any page is read. */
export function startingCursor() {
  first ??= latestCursor().catch(() => undefined);
  return first;
}
