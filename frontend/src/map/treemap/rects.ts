import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";

export type Rect = { x: number; y: number; width: number; height: number };

export type Placed<Item> = Rect & { item: Item };

export const sum = (numbers: number[]) => numbers.reduce((total, it) => total + it, 0);

export const roomOf = ({ width, height }: Rect) => width * height;

/** What is left of a rectangle inside these margins. */
export function inside({ x, y, width, height }: Rect, { top = 0, sides = 0, bottom = 0 }): Rect {
  return { x: x + sides, y: y + top, width: width - 2 * sides, height: height - top - bottom };
}

/** Shares a rectangle out by weight, in parts that are nearly square, the heaviest at top left. */
export function squarify<Item>(
  items: Item[],
  weightOf: (item: Item) => number,
  { x, y, width, height }: Rect,
  gap: number,
): Placed<Item>[] {
  type Node = { item?: Item; children?: Node[] };
  const root = hierarchy<Node>({ children: items.map((item) => ({ item })) })
    .sum(({ item }) => (item === undefined ? 0 : weightOf(item)))
    .sort((one, other) => (other.value ?? 0) - (one.value ?? 0));
  const layOut = treemap<Node>().tile(treemapSquarify.ratio(1.2)).round(true).paddingInner(gap);
  return layOut
    .size([width, height])(root)
    .leaves()
    .flatMap(({ data: { item }, x0, y0, x1, y1 }) =>
      item === undefined || x1 - x0 < 1 || y1 - y0 < 1
        ? []
        : { item, x: x + x0, y: y + y0, width: x1 - x0, height: y1 - y0 },
    );
}

/** Cuts a length by weight into whole pixels, and gives each piece's start and size. */
export function slice(weights: number[], from: number, length: number, gap: number) {
  const edge = (index: number) =>
    Math.round(((length + gap) * sum(weights.slice(0, index))) / sum(weights));
  return weights.map((_, index) => ({
    start: from + edge(index),
    size: edge(index + 1) - edge(index) - gap,
  }));
}
