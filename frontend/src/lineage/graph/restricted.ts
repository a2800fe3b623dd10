import type { Graph } from "./graph";

/** Names the nodes that are hidden from the viewer. Their ids find nothing, so none can be expanded. */
export function sealRestricted(graph: Graph, name: string): Graph {
  for (const node of graph.nodes.values()) {
    if (node.isRestricted) Object.assign(node, { name, hidden: { upstream: 0, downstream: 0 } });
  }
  return graph;
}
