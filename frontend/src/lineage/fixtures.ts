import type { Direction, LineageNodeFragment } from "../gql/graphql";
import type { Part } from "./graph";

/** A table, or a column when the id has the form `table.column`. */
export function entity(id: string): LineageNodeFragment {
  const [table = id, column] = id.split(".");
  return {
    id,
    name: column ?? table,
    role: column ? "COLUMN" : "TABLE",
    typeName: "fixture",
    status: "ACTIVE",
    parent: column ? entity(table) : null,
  };
}

/** An answer with edges written as `a>b`, and downstream cuts as counts by id. */
export function part(id: string, direction: Direction, links: string[], cuts = {}): Part {
  const edges = links.map((link) => {
    const [from = "", to = ""] = link.split(">");
    return { from, to, via: [] };
  });
  return {
    request: { id, direction },
    lineage: {
      nodes: [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map(entity),
      edges,
      cuts: Object.entries<number>(cuts).map(([id, hidden]) => ({
        id,
        hidden,
        direction: "DOWNSTREAM",
      })),
    },
  };
}
