// Layouts know boxes and wires, and nothing of entities.

export type Point = { x: number; y: number };
export type Rect = Point & { width: number; height: number };

export type Box = { id: string; width: number; height: number; ports: { id: string; y: number }[] };
/** Runs from the right side of one port to the left side of another. */
export type Wire = { id: string; from: string; to: string };
export type Shape = { boxes: Box[]; wires: Wire[] };

export type Layout = { bounds: Rect; boxes: Map<string, Rect>; routes: Map<string, Point[]> };

export const overlap = (one: Rect, other: Rect) =>
  one.x <= other.x + other.width &&
  other.x <= one.x + one.width &&
  one.y <= other.y + other.height &&
  other.y <= one.y + one.height;

export function boundsOf(points: Point[]): Rect {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The middle of a route's widest stretch, which lies on its curve and clear of the boxes. */
export function middleOf(route: Point[]): Point {
  const { x, y, width, height } = route
    .map((_, index) => boundsOf(route.slice(index, index + 2)))
    .reduce((widest, stretch) => (stretch.width > widest.width ? stretch : widest));
  return { x: x + width / 2, y: y + height / 2 };
}

/** An SVG path of many rectangles, which costs far less than an element for each. */
export const outlineOf = (rects: Rect[]) =>
  rects.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");

/** An SVG path through a route's points that is level at each of them. */
export function curveThrough(route: Point[]): string {
  return route
    .map(({ x, y }, index) => {
      const previous = route[index - 1];
      if (!previous) return `M${x} ${y}`;
      const middle = (previous.x + x) / 2;
      return `C${middle} ${previous.y} ${middle} ${y} ${x} ${y}`;
    })
    .join(" ");
}
