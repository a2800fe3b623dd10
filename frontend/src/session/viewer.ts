import { client } from "../api/client";
import { graphql } from "../gql";
import type { Action, ViewerQuery } from "../gql/graphql";

export type Viewer = NonNullable<ViewerQuery["viewer"]> & {
  /** What they may do to anything at all in this catalog. */
  actions: Action[];
  /** Undefined if they may not enter the catalog that the address names. */
  catalogName: string | undefined;
};

const ViewerDocument = graphql(`
  query Viewer {
    viewer { id name accountName effectiveRoles provider isOperator }
    allowedActions
    catalog { name }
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
  if (!data?.viewer) return null;
  return { ...data.viewer, actions: data.allowedActions, catalogName: data.catalog?.name };
}
