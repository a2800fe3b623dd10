import { type Area, isCertified } from "../areas";
import { ASSET_LETTERING, linesOf, widthOf } from "./fitting";
import { inside, type Placed, type Rect, roomOf, slice, squarify, sum } from "./rects";

const GAP = 2;
/** With this much room for each, assets can be sized by their columns and still be named. */
const AMPLE_ROOM = 13_000;
/** For a name in two lines, and its figures. */
const SHELF_HEIGHT = 3 * ASSET_LETTERING.lineHeight + 2 * ASSET_LETTERING.padding + GAP;
/** A name takes the first of these widths in which it fits in two lines. */
const WIDTHS = [88, 104, 120, 150, 190, 240];
const MOST_FOR_ONE_LINE = 120;
const MOSAIC = { cellRoom: 560, leastHeight: 18, mostShare: 0.4 };

const bulkOf = ({ columnCount }: Area) => Math.sqrt(columnCount + 4);

const byNote = (one: Area, other: Area) =>
  Number(isCertified(other)) - Number(isCertified(one)) || other.columnCount - one.columnCount;

function widthFor(name: string) {
  const { fontSize, padding } = ASSET_LETTERING;
  const margins = 2 * padding + GAP + 1;
  const inOneLine = widthOf(name, fontSize) + margins;
  const inTwo = WIDTHS.find((width) => linesOf(name, width - margins, fontSize, 2));
  if (inTwo === undefined) return Number.POSITIVE_INFINITY;
  return inOneLine <= MOST_FOR_ONE_LINE ? Math.max(inOneLine, inTwo) : inTwo;
}

type Slot = { asset: Area; width: number };

/** Each asset goes on the first shelf that has room for it, if any has. */
function fill(slots: Slot[], shelfCount: number, width: number): Slot[][] {
  const shelves = Array.from({ length: shelfCount }, () => ({ free: width, slots: [] as Slot[] }));
  for (const slot of slots) {
    const shelf = shelves.find(({ free }) => free >= slot.width);
    if (!shelf) continue;
    shelf.free -= slot.width;
    shelf.slots.push(slot);
  }
  return shelves.map((shelf) => shelf.slots).filter((shelf) => shelf.length > 0);
}

function place(shelves: Slot[][], { x, y, width, height }: Rect): Placed<Area>[] {
  // Higher for more assets, so that those on a nearly empty shelf do not look the largest.
  const heights = shelves.map((slots) => sum(slots.map((slot) => slot.width)));
  const isTight = height * Math.min(...heights) < (SHELF_HEIGHT + 1) * sum(heights);
  return slice(isTight ? heights.map(() => 1) : heights, y, height, GAP).flatMap((row, index) => {
    const slots = shelves[index] ?? [];
    const widths = slots.map((slot) => slot.width);
    return slice(widths, x, width, GAP).flatMap(({ start, size }, position) => {
      const item = slots[position]?.asset;
      return item ? { item, x: start, y: row.start, width: size, height: row.size } : [];
    });
  });
}

/**
 * Where not all assets can be named, the certified and then the widest get tiles that hold their
 * names, and the others share a mosaic below.
 */
export function shelve(assets: Area[], rect: Rect, nameOf: (area: Area) => string): Placed<Area>[] {
  if (roomOf(rect) / assets.length >= AMPLE_ROOM) return squarify(assets, bulkOf, rect, GAP);
  const slots = assets.toSorted(byNote).map((asset) => ({ asset, width: widthFor(nameOf(asset)) }));
  const shelvesIn = (height: number) =>
    fill(slots, Math.max(0, Math.floor((height + GAP) / SHELF_HEIGHT)), rect.width + GAP);

  const most = shelvesIn(rect.height);
  const leftOver = assets.length - most.flat().length;
  if (leftOver === 0) return place(most, rect);

  const wanted = Math.min(
    (leftOver * MOSAIC.cellRoom) / rect.width,
    rect.height * MOSAIC.mostShare,
  );
  const shelves = shelvesIn(rect.height - Math.max(wanted, MOSAIC.leastHeight));
  const named = new Set(shelves.flat().map(({ asset }) => asset));
  const top = shelves.length * SHELF_HEIGHT;
  const others = assets.filter((asset) => !named.has(asset));
  return [
    ...place(shelves, { ...rect, height: top - GAP }),
    ...squarify(others, bulkOf, inside(rect, { top }), 1),
  ];
}
