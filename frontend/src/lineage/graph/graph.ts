import type { LineageNodeFragment } from "../../gql/graphql";

export type Side = "upstream" | "downstream";
export const SIDES = ["upstream", "downstream"] as const;

/** How a node or an edge differs between two dates. */
export type Change = "added" | "removed";

/** A node fails itself, or is fed by one that does. */
export type Trouble = "failing" | "downstream";

export type GraphNode = LineageNodeFragment & {
  /** How many neighbours on each side are not in the graph. */
  hidden: Record<Side, number>;
  /** For a column: its table, and its name there, such as `ship_to.city`. */
  holder?: { id: string; name: string; path: string };
  /** A column that was fetched only to be listed when its table is unfolded. */
  isSpare?: boolean;
  /** The line under its name, in place of its kind and place. */
  caption?: string;
  change?: Change;
  trouble?: Trouble;
};

export type GraphEdge = {
  id: string;
  from: string;
  to: string;
  /** The jobs that were left out between two data sets. */
  jobIds: string[];
  /** The data sets that were left out between two jobs. */
  dataIds: string[];
  /** Those of them that are hidden from the viewer. */
  restrictedIds?: string[];
  blockedTags: string[];
  /** No values flow along it: it only chooses, joins or orders them. */
  isIndirect?: boolean;
  change?: Change;
};

export type Graph = {
  nodes: Map<string, GraphNode>;
  edges: Map<string, GraphEdge>;
  /** Where the walk began. */
  rootIds: string[];
};

type Link = { from: string; to: string };

export const edgeId = (from: string, to: string) => `${from}_${to}`;

export const farEnd = (link: Link, side: Side) => (side === "upstream" ? link.from : link.to);

export const fullName = ({ name, holder }: GraphNode) =>
  holder ? `${holder.name}.${holder.path}` : name;

/** The id of the card on which a node is drawn. */
export const cardIdOf = ({ id, holder }: GraphNode) => holder?.id ?? id;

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

export type Path = {
  /** Of its nodes and its edges. */
  ids: Set<string>;
  /** How many nodes lie on each side. */
  reach: Record<Side, number>;
};

/** All that feeds a node or an edge, or is fed by it. */
export function pathThrough(graph: Graph, start: string | undefined): Path {
  const path: Path = { ids: new Set(), reach: { upstream: 0, downstream: 0 } };
  if (!start) return path;
  const edge = graph.edges.get(start);
  if (!edge && !graph.nodes.has(start)) return path;

  path.ids.add(start);
  const linksOf = indexLinks(graph.edges.values());
  for (const side of SIDES) {
    // A set visits what is added while it is walked, and each only once, so cycles end.
    const reached = new Set([edge ? farEnd(edge, side) : start]);
    for (const id of reached) {
      path.ids.add(id);
      for (const link of linksOf(id, side)) {
        path.ids.add(link.id);
        reached.add(farEnd(link, side));
      }
    }
    path.reach[side] = reached.size - (edge ? 0 : 1);
  }
  return path;
}
