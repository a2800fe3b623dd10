import type { MapFlow } from "../../gql/graphql";
import type { Rect } from "../treemap/rects";
import { columnsOf } from "./columns";

const CARD = { mostWidth: 148, leastHeight: 56, gap: 14 };
const LEAST_COLUMN_GAP = 52;
const MOST_SPREAD = 1.35;
const THICKEST = 26;
/** Leaves room for a band's count. */
const LEAST_PITCH = 15;

type Point = { x: number; y: number };

/** Its points run from left to right, whichever way the data goes. */
export type Band = MapFlow & { thickness: number; isBackward: boolean; points: Point[] };

type Room = { width: number; height: number; leastCardWidth: number };

type FlowLayout = { width: number; height: number; cards: Map<string, Rect>; bands: Band[] };

/** A card, or the lane by which a band passes a column. */
type Slot = Rect & { id?: string; column: number; left: Stretch[]; right: Stretch[] };
/** A band from one column to the next. */
type Stretch = { pitch: number; start: Slot; end: Slot };

const middle = ({ y, height }: Rect) => y + height / 2;
const pitchOf = (stretches: Stretch[]) => stretches.reduce((sum, { pitch }) => sum + pitch, 0);
const gapAfter = ({ id }: Slot) => (id ? CARD.gap : 4);
const heightOf = (slots: Slot[]) => slots.reduce((sum, it) => sum + it.height + gapAfter(it), 0);

function stack(slots: Slot[], height: number) {
  const spare = Math.min(32, (height - heightOf(slots)) / slots.length);
  let y = (height - heightOf(slots) - spare * (slots.length - 1)) / 2;
  for (const slot of slots) {
    slot.y = y + gapAfter(slot) / 2;
    y += slot.height + gapAfter(slot) + spare;
  }
}

/** Moves lanes as near to where they are pulled as their neighbours let them, to straighten bands. */
function straighten(slots: Slot[], pull: (slot: Slot) => number, height: number) {
  let top = 0;
  for (const slot of slots) {
    const wanted = slot.id ? slot.y : pull(slot) - slot.height / 2;
    slot.y = Math.max(wanted, top + gapAfter(slot) / 2);
    top = slot.y + slot.height + gapAfter(slot) / 2;
  }
  let bottom = height;
  for (const slot of slots.toReversed()) {
    slot.y = Math.min(slot.y, bottom - slot.height - gapAfter(slot) / 2);
    bottom = slot.y - gapAfter(slot) / 2;
  }
}

/** Sweeps back and forth, putting each slot level with its neighbours so that few bands cross. */
function untangle(columns: Slot[][], height: number) {
  for (const slots of columns) stack(slots, height);
  for (const side of ["left", "right", "left", "right", "left"] as const) {
    const pull = (slot: Slot) =>
      slot[side].reduce(
        (sum, it) => sum + middle(side === "left" ? it.start : it.end) * it.pitch,
        0,
      ) / pitchOf(slot[side]) || middle(slot);
    for (const slots of side === "left" ? columns : columns.toReversed()) {
      slots.sort((one, other) => pull(one) - pull(other));
      stack(slots, height);
      straighten(slots, pull, height);
    }
  }
}

/** Centres the drawing, and loosens it where there is room. */
function spread(slots: Slot[], height: number) {
  const top = Math.min(...slots.map(({ y }) => y));
  const bottom = Math.max(...slots.map((slot) => slot.y + slot.height));
  const factor = Math.min(MOST_SPREAD, height / (bottom - top));
  for (const slot of slots) {
    slot.y = height / 2 + (middle(slot) - (top + bottom) / 2) * factor - slot.height / 2;
  }
}

function portOf(slot: Slot, side: "left" | "right", stretch: Stretch): Point {
  const far = (it: Stretch) => middle(side === "left" ? it.start : it.end);
  const inOrder = slot[side].toSorted((one, other) => far(one) - far(other));
  const above = pitchOf(inOrder.slice(0, inOrder.indexOf(stretch)));
  const y = middle(slot) - pitchOf(inOrder) / 2 + above + stretch.pitch / 2;
  return { x: side === "left" ? slot.x : slot.x + slot.width, y };
}

/** Fills the room that is given, and takes more if it must. */
export function layOutFlows(flows: MapFlow[], room: Room): FlowLayout {
  const slots: Slot[] = [];
  function addSlot(column: number, id?: string) {
    const slot: Slot = { id, column, left: [], right: [], x: 0, y: 0, width: 0, height: 0 };
    slots.push(slot);
    return slot;
  }
  const cards = new Map([...columnsOf(flows)].map(([id, column]) => [id, addSlot(column, id)]));

  const greatest = Math.max(8, ...flows.map(({ count }) => count));
  const routes = flows.flatMap((flow) => {
    const [from, to] = [cards.get(flow.from), cards.get(flow.to)];
    if (!from || !to) return [];
    const isBackward = from.column > to.column;
    const [first, last] = isBackward ? [to, from] : [from, to];
    const thickness = Math.max(2, (flow.count / greatest) * THICKEST);
    const stretches: Stretch[] = [];
    for (let start = first; start !== last; ) {
      const end = start.column + 1 === last.column ? last : addSlot(start.column + 1);
      const stretch = { pitch: Math.max(LEAST_PITCH, thickness + 3), start, end };
      for (const list of [stretches, start.right, end.left]) list.push(stretch);
      start = end;
    }
    return [{ band: { ...flow, thickness, isBackward }, stretches }];
  });

  const count = Math.max(...slots.map(({ column }) => column)) + 1;
  const fitting = (room.width - LEAST_COLUMN_GAP * (count - 1)) / count;
  const cardWidth = Math.min(CARD.mostWidth, Math.max(room.leastCardWidth, fitting));
  const step = Math.max(cardWidth + LEAST_COLUMN_GAP, (room.width - cardWidth) / (count - 1));
  for (const slot of slots) {
    const ports = Math.max(pitchOf(slot.left), pitchOf(slot.right));
    slot.height = slot.id ? Math.max(CARD.leastHeight, ports + 12) : ports;
    slot.width = cardWidth;
    slot.x = slot.column * step;
  }
  const columns = Array.from({ length: count }, (_, at) => slots.filter((it) => it.column === at));
  const height = Math.max(room.height, ...columns.map(heightOf));
  untangle(columns, height);
  spread(slots, height);

  const bands = routes.map(({ band, stretches }) => ({
    ...band,
    points: stretches.flatMap((it) => [portOf(it.start, "right", it), portOf(it.end, "left", it)]),
  }));
  return { width: step * (count - 1) + cardWidth, height, cards, bands };
}
