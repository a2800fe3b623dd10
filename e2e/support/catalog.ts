import { expect } from "@playwright/test";
import type { Server } from "./server";

type Counts = { upstreamCount: number; downstreamCount: number };

export type Table = Counts & {
  id: string;
  name: string;
  description: string | null;
  parent: { id: string } | null;
};

type TableDetail = {
  attributes: { name: string; json: unknown }[];
  columns: { nodes: (Counts & { id: string })[] };
};

/** A described table in the middle of the lineage, found so that tests outlive the demo's names. */
export async function findBusyTable(server: Server): Promise<Table & TableDetail> {
  const { search } = await server.graphql<{ search: { nodes: Table[] } }>(`{
    search(filter: { roles: [TABLE] }, first: 200) {
      nodes { id name description upstreamCount downstreamCount parent { id } }
    }
  }`);
  for (const table of search.nodes) {
    if (!table.description || !table.upstreamCount || !table.downstreamCount) continue;
    const { entity } = await server.graphql<{ entity: TableDetail }>(
      `query ($id: ID!) {
        entity(id: $id) { attributes { name json } columns { nodes { id upstreamCount downstreamCount } } }
      }`,
      { id: table.id },
    );
    if (entity.columns.nodes.some((it) => it.upstreamCount > 0)) return { ...table, ...entity };
  }
  throw new Error("The catalog has no described table with column lineage");
}

type Reference = { id: string } | { type: string; qualifiedName: string };

export async function setAttributes(server: Server, entity: Reference, attributes: object) {
  const result = await server.graphql(
    `mutation ($entity: EntityReference!, $attributes: JSON!) {
      entityUpdate(entity: $entity, change: { attributes: $attributes }) { userErrors { message } }
    }`,
    { entity, attributes },
  );
  expect(result).toEqual({ entityUpdate: { userErrors: [] } });
}
