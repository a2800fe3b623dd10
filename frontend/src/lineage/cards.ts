import { isJob } from "../entity/roles";
import type { EntityNameFragment } from "../gql/graphql";
import type { Graph, GraphNode } from "./graph";
import type { Box } from "./layout";

export const CARD_WIDTH = 200;
export const HEADER_HEIGHT = 48;
export const ROW_HEIGHT = 26;
const JOB_SIZE = { width: 160, height: 32 };
const ROWS_PADDING = 6;

/** What is drawn as one box: an entity, with its columns as rows when the graph has any. */
export type Card = {
  entity: EntityNameFragment;
  /** The name of what contains the entity. */
  place: string | undefined;
  /** Absent when the entity is drawn only to hold its columns. */
  node?: GraphNode;
  rows: GraphNode[];
};

export function groupIntoCards(graph: Graph): Card[] {
  const cards = new Map<string, Card>();
  const cardOf = (entity: EntityNameFragment, place: string | undefined) => {
    const card = cards.get(entity.id) ?? { entity, place, rows: [] };
    cards.set(entity.id, card);
    return card;
  };
  for (const node of graph.nodes.values()) {
    const { role, parent } = node;
    if (role === "COLUMN" && parent) cardOf(parent, parent.parent?.name).rows.push(node);
    else cardOf(node, parent?.name).node = node;
  }
  return [...cards.values()];
}

/** A card's size, and the height at which each of its nodes meets its edges. */
export function boxOf({ entity, node, rows }: Card): Box {
  if (isJob(entity.role) && rows.length === 0) {
    return { id: entity.id, ...JOB_SIZE, ports: [{ id: entity.id, y: JOB_SIZE.height / 2 }] };
  }
  const ports = rows.map(({ id }, row) => ({ id, y: HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT }));
  return {
    id: entity.id,
    width: CARD_WIDTH,
    height: HEADER_HEIGHT + rows.length * ROW_HEIGHT + (rows.length > 0 ? ROWS_PADDING : 0),
    ports: node ? [{ id: node.id, y: HEADER_HEIGHT / 2 }, ...ports] : ports,
  };
}
