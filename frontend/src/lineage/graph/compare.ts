import type { Change, Graph } from "./graph";

function overlay<Item extends { change?: Change }>(
  before: Map<string, Item>,
  after: Map<string, Item>,
) {
  const both = new Map<string, Item>();
  for (const [id, item] of after)
    both.set(id, before.has(id) ? item : { ...item, change: "added" });
  for (const [id, item] of before) if (!after.has(id)) both.set(id, { ...item, change: "removed" });
  return both;
}

/** All that either date has, marked where only one of them has it. */
export function compareGraphs(before: Graph, after: Graph): Graph {
  return {
    nodes: overlay(before.nodes, after.nodes),
    edges: overlay(before.edges, after.edges),
    rootIds: [...new Set([...after.rootIds, ...before.rootIds])],
  };
}
