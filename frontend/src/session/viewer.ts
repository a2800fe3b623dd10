import { client } from "../api/client";
import { graphql } from "../gql";
import type { ViewerQuery } from "../gql/graphql";

export type Viewer = NonNullable<ViewerQuery["viewer"]>;

const ViewerDocument = graphql(`
  query Viewer {
    viewer { id name role }
  }
`);

/**
 * Who is signed in, asked once per page load. Signing in or out loads a new page,
 * so nothing that one user read stays in memory for the next.
 */
export async function loadViewer(): Promise<Viewer | null> {
  const { data, error } = await client
    .query(ViewerDocument, {}, { requestPolicy: "cache-first" })
    .toPromise();
  if (error) throw error;
  return data?.viewer ?? null;
}
