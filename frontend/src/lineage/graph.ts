import type { LineageNodeFragment, LineageQuery, LineageQueryVariables } from "../gql/graphql";

export type Side = "upstream" | "downstream";
export const SIDES = ["upstream", "downstream"] as const;

export type GraphNode = LineageNodeFragment & {
  /** How many neighbours on each side are not in the graph. */
  hidden: Record<Side, number>;
};

export type GraphEdge = { id: string; from: string; to: string; jobIds: string[] };

export type Graph = { nodes: Map<string, GraphNode>; edges: Map<string, GraphEdge> };

/** One answer of the server, with what was asked. */
export type Part = {
  request: Pick<LineageQueryVariables, "id" | "direction">;
  lineage: LineageQuery["lineage"];
};

type Link = { from: string; to: string };

export const farEnd = (link: Link, side: Side) => (side === "upstream" ? link.from : link.to);

/** Looks up the links on one side of a node. */
export function indexLinks<L extends Link>(links: Iterable<L>) {
  const index = { upstream: new Map<string, L[]>(), downstream: new Map<string, L[]>() };
  const add = (side: Side, id: string, link: L) => {
    const known = index[side].get(id);
    if (known) known.push(link);
    else index[side].set(id, [link]);
  };
  for (const link of links) {
    add("upstream", link.to, link);
    add("downstream", link.from, link);
  }
  return (id: string, side: Side) => index[side].get(id) ?? [];
}

/** Joins the first answer and its expansions. A cut shrinks by what other parts have brought. */
export function mergeParts(parts: Part[]): Graph {
  const graph: Graph = { nodes: new Map(), edges: new Map() };
  for (const { lineage } of parts) {
    for (const node of lineage.nodes) {
      graph.nodes.set(node.id, { ...node, hidden: { upstream: 0, downstream: 0 } });
    }
    for (const { from, to, via } of lineage.edges) {
      const id = `${from}_${to}`;
      graph.edges.set(id, { id, from, to, jobIds: via.map((job) => job.id) });
    }
  }

  const drawn = indexLinks(graph.edges.values());
  for (const { lineage } of parts) {
    const drawnByPart = indexLinks(lineage.edges);
    for (const cut of lineage.cuts) {
      const side = cut.direction === "UPSTREAM" ? "upstream" : "downstream";
      const node = graph.nodes.get(cut.id);
      if (!node || isComplete(parts, cut)) continue;
      const brought = drawn(cut.id, side).length - drawnByPart(cut.id, side).length;
      node.hidden[side] = Math.max(0, cut.hidden - brought);
    }
  }
  return graph;
}

/** Whether some part began at this place and was not cut there. */
function isComplete(parts: Part[], place: Part["request"]): boolean {
  const isHere = ({ id, direction }: Part["request"]) =>
    id === place.id && (direction === place.direction || direction === "BOTH");
  return parts.some(({ request, lineage }) => isHere(request) && !lineage.cuts.some(isHere));
}

/** The ids of the nodes and edges that feed the selected node or edge, or are fed by it. */
export function pathThrough(graph: Graph, selected: string | undefined): Set<string> {
  const path = new Set<string>();
  if (!selected) return path;
  const edge = graph.edges.get(selected);
  if (!edge && !graph.nodes.has(selected)) return path;

  path.add(selected);
  const linksOf = indexLinks(graph.edges.values());
  for (const side of SIDES) {
    // A set visits what is added while it is walked, and each only once, so cycles end.
    const reached = new Set([edge ? farEnd(edge, side) : selected]);
    for (const id of reached) {
      path.add(id);
      for (const link of linksOf(id, side)) {
        path.add(link.id);
        reached.add(farEnd(link, side));
      }
    }
  }
  return path;
}
