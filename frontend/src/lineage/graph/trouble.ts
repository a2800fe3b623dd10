import { cardIdOf, type Graph, indexLinks } from "./graph";

/** Marks the cards that fail, and those that the graph shows them to feed at any distance. */
export function markTrouble(graph: Graph): Graph {
  const { nodes, edges } = graph;
  const failing = [...nodes.values()].filter(({ isFailing }) => isFailing);
  if (failing.length === 0) return graph;
  const cardOf = (id: string) => {
    const node = nodes.get(id);
    return node ? cardIdOf(node) : id;
  };
  const linksOf = indexLinks(
    [...edges.values()].map(({ from, to }) => ({ from: cardOf(from), to: cardOf(to) })),
  );
  const failingCards = new Set(failing.map(cardIdOf));
  // A set visits what is added while it is walked, and each only once, so cycles end.
  const reached = new Set(failingCards);
  for (const id of reached) {
    const node = nodes.get(id);
    if (node) node.trouble = failingCards.has(id) ? "failing" : "downstream";
    for (const { to } of linksOf(id, "downstream")) reached.add(to);
  }
  return graph;
}
