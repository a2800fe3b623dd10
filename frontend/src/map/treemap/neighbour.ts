import type { Rect } from "./rects";

const HEADINGS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How far `to` lies beyond `from` along one axis. It is negative where they overlap. */
function gap(from: Rect, to: Rect, [dx, dy]: [number, number]) {
  if (dx !== 0) return dx > 0 ? to.x - from.x - from.width : from.x - to.x - to.width;
  return dy > 0 ? to.y - from.y - from.height : from.y - to.y - to.height;
}

/** The nearest box that an arrow key points to, those straight ahead first. */
export function neighbourOf<Box extends Rect>(from: Rect, boxes: Box[], key: string) {
  const heading = HEADINGS[key];
  if (!heading) return undefined;
  const [dx, dy] = heading;
  const aside = (to: Rect) => Math.max(0, gap(from, to, [dy, dx]), gap(from, to, [-dy, -dx]));
  const distance = (to: Rect) => gap(from, to, heading) + aside(to) * 1000;
  const ahead = boxes.filter((to) => gap(from, to, heading) >= 0);
  return ahead.sort((one, other) => distance(one) - distance(other))[0];
}
