import { isJob } from "../../entity/roles";
import type { Box, Shape } from "../layout/shape";
import type { Card, Fold, Scene } from "./scene";

export const HEADER_HEIGHT = 48;
export const ROW_HEIGHT = 26;
const FOOTER_HEIGHT = 30;
const JOB_HEIGHT = 32;
const ROWS_PADDING = 6;
const FOLD = { width: 200, height: 104, port: 30 };

/** Warehouse names differ only at their ends, so a box grows to fit its text, within bounds. */
const WIDTH = { least: 184, most: 320, mostForJob: 288, step: 8 };
/** What lies beside a text: padding, icons and the button that unfolds. */
const INSET = { header: 46, button: 22, badge: 18, row: 24, tag: 72 };
const LETTER_WIDTH = 7.3;
const BROAD_LETTERS = /[mwA-Z]/g;
const DOUBLE_LETTERS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** An estimate, so that a layout is the same before and after the fonts have loaded. */
export function textWidth(text: string): number {
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  return (text.length + count(BROAD_LETTERS) * 0.7 + count(DOUBLE_LETTERS)) * LETTER_WIDTH;
}

export const isPill = ({ node, rows }: Card) => isJob(node.role) && rows.length === 0;

function widthOf({ node, rows }: Card, most: number): number {
  const header =
    INSET.header +
    textWidth(node.name) +
    (node.columns.totalCount > 0 ? INSET.button : 0) +
    (node.lifecycle?.state === "CERTIFIED" ? INSET.badge : 0);
  const needed = rows.reduce((widest, { name, holder, classifications }) => {
    const inset = INSET.row + (classifications.length > 0 ? INSET.tag : 0);
    return Math.max(widest, inset + textWidth(holder?.path ?? name));
  }, header);
  return Math.min(most, Math.max(WIDTH.least, Math.ceil(needed / WIDTH.step) * WIDTH.step));
}

/** A card's size, and the height at which each of its nodes meets its wires. */
export function boxOf(card: Card): Box {
  const { id, rows, moreColumns } = card;
  if (isPill(card)) {
    const ports = [{ id, y: JOB_HEIGHT / 2 }];
    return { id, width: widthOf(card, WIDTH.mostForJob), height: JOB_HEIGHT, ports };
  }
  const foot = moreColumns > 0 ? FOOTER_HEIGHT : ROWS_PADDING;
  return {
    id,
    width: widthOf(card, WIDTH.most),
    height: HEADER_HEIGHT + (rows.length > 0 ? rows.length * ROW_HEIGHT + foot : 0),
    ports: [
      { id, y: HEADER_HEIGHT / 2 },
      ...rows.map((row, index) => ({ id: row.id, y: HEADER_HEIGHT + (index + 0.5) * ROW_HEIGHT })),
    ],
  };
}

function foldBox({ id }: Fold): Box {
  return { id, width: FOLD.width, height: FOLD.height, ports: [{ id, y: FOLD.port }] };
}

export function shapeOf({ cards, folds, wires }: Scene): Shape {
  return {
    boxes: [...cards.map(boxOf), ...folds.map(foldBox)],
    wires: wires.map(({ id, from, to }) => ({ id, from, to })),
  };
}
