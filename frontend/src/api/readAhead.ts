import type { AnyVariables, TypedDocumentNode } from "urql";
import { client } from "./client";
import { AHEAD } from "./refresh";

type Request<Data, Variables> = {
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Variables>;
};

/**
 * Asks a query that a page is about to ask, so that the server works while the page is drawn.
 * The variables must be the page's own. A failure is left for the page to meet.
 */
export async function readAhead<Data, Variables extends AnyVariables>({
  query,
  variables,
}: Request<Data, Variables>): Promise<Data | undefined> {
  // A page shows what is cached at once, unless it finds a request under way to wait for.
  const cached = client.readQuery(query, variables, { requestPolicy: "cache-only", live: false });
  return cached?.data ?? (await client.query(query, variables, AHEAD).toPromise()).data;
}
