import type { Box, Layout, Point, Rect, Shape } from "./shape";

// A plain layered layout for graphs that are too big for ELK. It takes about n log n steps,
// because long wires get no lanes of their own: they pass behind the boxes in their way.

const GAP = { x: 88, y: 16 };
const GAP_PER_BOX = 8;
const SWEEPS = 4;
const LOOP_MARGIN = 8;

/** A wire as one of its boxes sees it: the heights of its own port and of the other's. */
type Tie = { other: Cell; own: number; far: number };
type Cell = { box: Box; rect: Rect; layer: number; before: Tie[]; after: Tie[] };

export function layOutInLayers({ boxes, wires }: Shape): Layout {
  const cells = boxes.map((box): Cell => {
    const rect = { x: 0, y: 0, width: box.width, height: box.height };
    return { box, rect, layer: 0, before: [], after: [] };
  });
  const ports = new Map(
    cells.flatMap((cell) => cell.box.ports.map(({ id, y }) => [id, { cell, y }] as const)),
  );
  const ends = wires.flatMap(({ id, ...wire }) => {
    const [from, to] = [ports.get(wire.from), ports.get(wire.to)];
    return from && to ? { id, from, to } : [];
  });
  for (const { from, to } of ends) {
    if (from.cell === to.cell) continue;
    from.cell.after.push({ other: to.cell, own: from.y, far: to.y });
    to.cell.before.push({ other: from.cell, own: to.y, far: from.y });
  }

  const bounds = place(assignLayers(inFlowOrder(cells)));
  return {
    bounds,
    boxes: new Map(cells.map(({ box, rect }) => [box.id, rect])),
    routes: new Map(
      ends.map(({ id, from, to }) => [id, route(from.cell.rect, from.y, to.cell.rect, to.y)]),
    ),
  };
}

/** Each cell before those that it feeds, except where a cycle makes that impossible. */
function inFlowOrder(cells: Cell[]): Cell[] {
  const seen = new Set<Cell>();
  const finished: Cell[] = [];
  for (const start of cells) {
    if (seen.has(start)) continue;
    seen.add(start);
    // A stack of its own, because a chain may be longer than the call stack is deep.
    const stack = [{ cell: start, next: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const other = top.cell.after[top.next++]?.other;
      if (!other) {
        finished.push(top.cell);
        stack.pop();
      } else if (!seen.has(other)) {
        seen.add(other);
        stack.push({ cell: other, next: 0 });
      }
    }
  }
  return finished.reverse();
}

function assignLayers(ordered: Cell[]): Cell[][] {
  const rank = new Map(ordered.map((cell, index) => [cell, index]));
  const fedBy = (cell: Cell) =>
    cell.after.map((it) => it.other).filter((it) => (rank.get(it) ?? 0) > (rank.get(cell) ?? 0));
  for (const cell of ordered) {
    for (const next of fedBy(cell)) next.layer = Math.max(next.layer, cell.layer + 1);
  }
  // Sources move up to what they feed, which shortens their wires.
  for (const cell of ordered.toReversed()) {
    const next = fedBy(cell);
    if (next.length > 0 && next.length >= cell.before.length) {
      cell.layer = next.reduce((least, it) => Math.min(least, it.layer), Infinity) - 1;
    }
  }
  const layers: Cell[][] = [];
  for (const cell of ordered.toReversed()) {
    const layer = layers[cell.layer] ?? [];
    layers[cell.layer] = layer;
    layer.push(cell);
  }
  return layers.filter(Boolean);
}

function place(layers: Cell[][]): Rect {
  let x = 0;
  let right = 0;
  for (const [index, layer] of layers.entries()) {
    const width = layer.reduce((widest, { box }) => Math.max(widest, box.width), 0);
    for (const { rect } of layer) Object.assign(rect, { x, width });
    right = x + width;
    // Between two tall layers, wires need room to be told apart.
    x = right + GAP.x + GAP_PER_BOX * Math.min(layer.length, layers[index + 1]?.length ?? 0);
    stack(layer.map((cell) => ({ cell, wish: 0 })));
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const layer of layers.toReversed()) align(layer, "after");
    for (const layer of layers) align(layer, "before");
  }

  const rects = layers.flat().map(({ rect }) => rect);
  const top = rects.reduce((least, { y }) => Math.min(least, y), Infinity);
  for (const rect of rects) rect.y = Math.round(rect.y - top);
  const height = rects.reduce((most, rect) => Math.max(most, rect.y + rect.height), 0);
  return { x: 0, y: 0, width: right, height };
}

/** Moves each cell toward the height at which its wires on one side would be level. */
function align(layer: Cell[], side: "before" | "after") {
  const wishes = layer.map((cell) => {
    const ties = cell[side].length > 0 ? cell[side] : [...cell.before, ...cell.after];
    const sum = ties.reduce((total, { other, own, far }) => total + other.rect.y + far - own, 0);
    return { cell, wish: ties.length > 0 ? sum / ties.length : cell.rect.y };
  });
  const centre = ({ cell, wish }: (typeof wishes)[number]) => wish + cell.rect.height / 2;
  stack(wishes.sort((one, other) => centre(one) - centre(other)));
}

/** The places nearest to the wishes that keep their order: cells that collide move as a block. */
function stack(wishes: { cell: Cell; wish: number }[]) {
  const blocks: { first: number; count: number; height: number; top: number }[] = [];
  for (const [first, { cell, wish }] of wishes.entries()) {
    let block = { first, count: 1, height: cell.rect.height + GAP.y, top: wish };
    for (let above = blocks.at(-1); above && above.top + above.height > block.top; ) {
      const count = above.count + block.count;
      const top = (above.top * above.count + (block.top - above.height) * block.count) / count;
      block = { first: above.first, count, height: above.height + block.height, top };
      blocks.pop();
      above = blocks.at(-1);
    }
    blocks.push(block);
  }
  for (const { first, count, top } of blocks) {
    let y = top;
    for (const { cell } of wishes.slice(first, first + count)) {
      cell.rect.y = y;
      y += cell.rect.height + GAP.y;
    }
  }
}

function route(from: Rect, fromPort: number, to: Rect, toPort: number): Point[] {
  const start = { x: from.x + from.width, y: from.y + fromPort };
  const end = { x: to.x, y: to.y + toPort };
  if (end.x > start.x) return [start, end];
  const y = Math.max(from.y + from.height, to.y + to.height) + LOOP_MARGIN;
  const turn = 3 * LOOP_MARGIN;
  return [start, { x: start.x + turn, y }, { x: end.x - turn, y }, end];
}
