import { cardIdOf, edgeId, type Graph, type GraphNode, indexLinks, SIDES } from "../graph/graph";
import { type Fan, foldFans } from "./folds";

/** What is drawn as one box: an entity, with some of its columns as rows. */
export type Card = {
  id: string;
  node: GraphNode;
  rows: GraphNode[];
  moreColumns: number;
  isRoot: boolean;
};

/** What a wide fan hides. `count` includes those that the server did not send. */
export type Fold = Omit<Fan, "memberIds"> & { members: GraphNode[]; count: number };

/** One line between rows, headers or folds. It stands for all the edges between them. */
export type SceneWire = { id: string; from: string; to: string; edgeIds: string[] };

export type Scene = { graph: Graph; cards: Card[]; folds: Fold[]; wires: SceneWire[] };

export type SceneWishes = {
  /** Tables that list all of their columns. */
  open?: string[];
  /** Tables that list none. */
  closed?: string[];
  /** Cards that no fold may hide. */
  pinned?: string[];
  /** Folds that are drawn in full. */
  spread?: string[];
  /** Nodes that folds hide last, such as a followed path. */
  favoured?: Set<string>;
};

export function composeScene(graph: Graph, wishes: SceneWishes = {}): Scene {
  const everyCard = groupIntoCards(graph, wishes);
  const cardOf = (id: string) => {
    const node = graph.nodes.get(id);
    return node ? cardIdOf(node) : id;
  };
  const links = [...graph.edges.values()].map(({ from, to }) => ({
    from: cardOf(from),
    to: cardOf(to),
  }));
  const favoured = new Set([...(wishes.favoured ?? [])].map(cardOf));
  const { drawn, fans } = foldFans([...everyCard.keys()], links, graph.rootIds.map(cardOf), {
    pinned: (wishes.pinned ?? []).map(cardOf),
    spread: wishes.spread ?? [],
    weightOf(id) {
      const node = graph.nodes.get(id);
      const certified = node?.lifecycle?.state === "CERTIFIED";
      const standsOut = Boolean(node?.change) || node?.trouble === "failing";
      return 4 * Number(favoured.has(id)) + 2 * Number(standsOut) + Number(certified);
    },
  });

  const cards = [...everyCard.values()].filter(({ id }) => drawn.has(id));
  const folds = fans.map(({ memberIds, ...fan }) => ({
    ...fan,
    members: memberIds.flatMap((id) => graph.nodes.get(id) ?? []),
    count: memberIds.length + (graph.nodes.get(fan.ownerId)?.hidden[fan.side] ?? 0),
  }));
  // A fold counts what was cut off beside it, so its owner does not count that again.
  for (const { ownerId, side } of folds) {
    const card = everyCard.get(ownerId);
    if (card) card.node = { ...card.node, hidden: { ...card.node.hidden, [side]: 0 } };
  }
  return { graph, cards, folds, wires: drawWires(graph, cards, folds) };
}

function groupIntoCards({ nodes, edges, rootIds }: Graph, { open, closed }: SceneWishes) {
  const linksOf = indexLinks(edges.values());
  const takesPart = ({ id, isSpare, hidden }: GraphNode) =>
    rootIds.includes(id) ||
    (!isSpare && SIDES.some((side) => linksOf(id, side).length + hidden[side] > 0));

  const cards = new Map<string, Card>();
  for (const node of nodes.values()) {
    if (node.holder) continue;
    const { id, columns } = node;
    const isRoot = rootIds.some((root) => root === id || nodes.get(root)?.holder?.id === id);
    cards.set(id, { id, node, rows: [], moreColumns: columns.totalCount, isRoot });
  }
  for (const node of nodes.values()) {
    const card = node.holder && cards.get(node.holder.id);
    if (!card || closed?.includes(card.id)) continue;
    if (!open?.includes(card.id) && !takesPart(node)) continue;
    card.rows.push(node);
    if (node.holder?.path === node.name) card.moreColumns = Math.max(0, card.moreColumns - 1);
  }
  return cards;
}

function drawWires({ nodes, edges }: Graph, cards: Card[], folds: Fold[]): SceneWire[] {
  const rows = new Set(cards.flatMap((card) => card.rows.map(({ id }) => id)));
  const boxes = new Map([
    ...cards.map(({ id }) => [id, id] as const),
    ...folds.flatMap(({ id, members }) => members.map((member) => [member.id, id] as const)),
  ]);
  const boxOf = (id: string) => boxes.get(nodes.get(id)?.holder?.id ?? id);
  const isColumn = (id: string) => Boolean(nodes.get(id)?.holder);

  const wires = new Map<string, SceneWire>();
  const rowWires = new Map<string, SceneWire[]>();
  const add = (from: string, to: string, edge: string) => {
    const id = edgeId(from, to);
    const wire = wires.get(id) ?? { id, from, to, edgeIds: [] };
    wires.set(id, wire);
    wire.edgeIds.push(edge);
    return wire;
  };

  const rest = [];
  for (const edge of edges.values()) {
    const [fromBox, toBox] = [boxOf(edge.from), boxOf(edge.to)];
    if (!fromBox || !toBox) continue;
    const from = rows.has(edge.from) ? edge.from : fromBox;
    const to = rows.has(edge.to) ? edge.to : toBox;
    const isLoop = from === edge.from && to === edge.to;
    if (fromBox === toBox && !isLoop) continue;
    if (from === fromBox && to === toBox) {
      rest.push({ ...edge, fromBox, toBox });
      continue;
    }
    const pair = edgeId(fromBox, toBox);
    const between = rowWires.get(pair) ?? [];
    rowWires.set(pair, between);
    between.push(add(from, to, edge.id));
  }

  // Tables' own edges go first, since a click on a wire opens the first that it stands for.
  rest.sort((one, other) => Number(isColumn(one.from)) - Number(isColumn(other.from)));
  for (const { id, from, fromBox, toBox } of rest) {
    const between = rowWires.get(edgeId(fromBox, toBox));
    // Wires between rows say all that a wire between their tables would.
    if (!between) add(fromBox, toBox, id);
    else if (!isColumn(from)) for (const wire of new Set(between)) wire.edgeIds.push(id);
    else if (!nodes.get(from)?.isSpare) add(fromBox, toBox, id);
  }
  return [...wires.values()];
}
