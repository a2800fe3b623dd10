import { farEnd, indexLinks } from "../graph/graph";
import type { Point, Rect } from "../layout/shape";
import { HEADER_HEIGHT, ROW_HEIGHT } from "../scene/boxes";
import type { Drawing } from "../useDrawing";

/** Where each card's header, each row and each fold is drawn. */
export type Places = Map<string, Rect>;

export const showsColumns = ({ cards }: Drawing) => cards.some(({ rows }) => rows.length > 0);

export function placesOf({ cards, layout }: Drawing): Places {
  const places: Places = new Map(layout.boxes);
  for (const { id, rows } of cards) {
    const box = layout.boxes.get(id);
    if (!box) continue;
    places.set(id, { ...box, height: Math.min(box.height, HEADER_HEIGHT) });
    for (const [index, row] of rows.entries()) {
      const y = box.y + HEADER_HEIGHT + index * ROW_HEIGHT;
      places.set(row.id, { ...box, y, height: ROW_HEIGHT });
    }
  }
  return places;
}

/** The middle of the place that is nearest to a point. */
export function nearestTo(point: Point, places: Places): Point {
  const distance = ({ x, y }: Point) => Math.hypot(x - point.x, y - point.y);
  const middles = [...places.values()].map(({ x, y, width, height }) => ({
    x: x + width / 2,
    y: y + height / 2,
  }));
  return middles.reduce(
    (best, it) => (distance(it) < distance(best) ? it : best),
    middles[0] ?? point,
  );
}

/** Where an arrow key leads: along a wire sideways, and within the same layer up and down. */
export function stepFrom(id: string, key: string, { wires, cards }: Drawing, places: Places) {
  const here = places.get(id);
  if (!here) return undefined;

  let candidates: string[] = [];
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const side = key === "ArrowLeft" ? "upstream" : "downstream";
    const rows = cards.find((card) => card.id === id)?.rows.map((row) => row.id) ?? [];
    const linksOf = indexLinks(wires);
    candidates = [id, ...rows].flatMap((port) => linksOf(port, side).map((it) => farEnd(it, side)));
  } else if (key === "ArrowUp" || key === "ArrowDown") {
    const sign = key === "ArrowUp" ? -1 : 1;
    candidates = [...places].flatMap(([other, { x, y }]) =>
      Math.abs(x - here.x) < here.width && sign * (y - here.y) > 0 ? other : [],
    );
  }
  const distance = (other: string) => Math.abs((places.get(other)?.y ?? 0) - here.y);
  return candidates.filter((other) => other !== id).sort((a, b) => distance(a) - distance(b))[0];
}
