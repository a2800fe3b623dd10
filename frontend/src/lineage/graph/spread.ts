import type { Graph, GraphEdge, GraphNode } from "./graph";

type Holding = "direct" | "propagated" | "columns";
export type Crossing = "carried" | "blocked";

/** How a node holds any of the tags, which are one tag with its subtypes. */
export function holdingOf(node: GraphNode, tags: Set<string>): Holding | undefined {
  const held = node.classifications.filter(({ typeName }) => tags.has(typeName));
  if (held.length > 0) return held.some(({ direct }) => direct) ? "direct" : "propagated";
  return node.columnClassifications?.some(({ typeName }) => tags.has(typeName))
    ? "columns"
    : undefined;
}

/** The nodes that hold any of the tags. A table does not count again for a column that does. */
export function holdersOf({ nodes }: Graph, tags: Set<string>): GraphNode[] {
  const holders = [...nodes.values()].filter((it) => holdingOf(it, tags));
  const tables = new Set(holders.map(({ holder }) => holder?.id));
  return holders.filter((it) => holdingOf(it, tags) !== "columns" || !tables.has(it.id));
}

/** The name of the first of the tags that a node, or else one of its columns, holds. */
export function heldTagOf(node: GraphNode, tags: Set<string>): string | undefined {
  const held = [...node.classifications, ...(node.columnClassifications ?? [])];
  return held.find(({ typeName }) => tags.has(typeName))?.typeName;
}

/** Whether any of the tags travels along an edge, or is stopped on it. */
export function crossingOf(
  { nodes }: Graph,
  { from, to, blockedTags }: GraphEdge,
  tags: Set<string>,
): Crossing | undefined {
  if (blockedTags.some((name) => tags.has(name))) return "blocked";
  const sent = nodes.get(from)?.classifications.filter((it) => it.propagate) ?? [];
  const arrived = nodes.get(to)?.classifications ?? [];
  const carries = sent.some(
    ({ typeName }) => tags.has(typeName) && arrived.some((it) => it.typeName === typeName),
  );
  return carries ? "carried" : undefined;
}
