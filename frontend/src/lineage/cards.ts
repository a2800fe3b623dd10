import { isJob } from "../entity/roles";
import type { EntityNameFragment } from "../gql/graphql";
import type { Graph, GraphNode } from "./graph";
import type { Box } from "./layout";

export const HEADER_HEIGHT = 48;
export const ROW_HEIGHT = 26;
const JOB_HEIGHT = 32;
const ROWS_PADDING = 6;

/** Warehouse names differ only at their ends, so a box grows to fit its text, within bounds. */
const WIDTH = { least: 184, most: 296, mostForJob: 232, step: 8 };
/** The padding beside a text, with the icon in a header. */
const INSET = { header: 48, row: 24 };
const LETTER_WIDTH = 7.3;
const BROAD_LETTERS = /[mwA-Z]/g;
const DOUBLE_LETTERS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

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

/** An estimate, so that a layout is the same before and after the fonts have loaded. */
function textWidth(text: string): number {
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  return (text.length + count(BROAD_LETTERS) * 0.7 + count(DOUBLE_LETTERS)) * LETTER_WIDTH;
}

function widthOf({ entity, rows }: Card, most: number): number {
  const needed = rows.reduce(
    (widest, { name }) => Math.max(widest, INSET.row + textWidth(name)),
    INSET.header + textWidth(entity.name),
  );
  return Math.min(most, Math.max(WIDTH.least, Math.ceil(needed / WIDTH.step) * WIDTH.step));
}

/** A card's size, and the height at which each of its nodes meets its edges. */
export function boxOf(card: Card): Box {
  const { entity, node, rows } = card;
  if (isJob(entity.role) && rows.length === 0) {
    return {
      id: entity.id,
      width: widthOf(card, WIDTH.mostForJob),
      height: JOB_HEIGHT,
      ports: [{ id: entity.id, y: JOB_HEIGHT / 2 }],
    };
  }
  const ports = rows.map(({ id }, row) => ({ id, y: HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT }));
  return {
    id: entity.id,
    width: widthOf(card, WIDTH.most),
    height: HEADER_HEIGHT + rows.length * ROW_HEIGHT + (rows.length > 0 ? ROWS_PADDING : 0),
    ports: node ? [{ id: node.id, y: HEADER_HEIGHT / 2 }, ...ports] : ports,
  };
}
