import Elk from "elkjs/lib/elk.bundled.js";
import { describe, expect, test } from "vitest";
import { graphOf } from "../graph/fixtures";
import { HEADER_HEIGHT, ROW_HEIGHT, shapeOf } from "../scene/boxes";
import { composeScene } from "../scene/scene";
import { fromElkGraph, toElkGraph } from "./elk";
import { layOutInLayers } from "./layered";
import type { Shape } from "./shape";

const shapeFor = (links: string[]) => shapeOf(composeScene(graphOf(links)));

const ENGINES = {
  elk: async (shape: Shape) => fromElkGraph(await new Elk().layout(toElkGraph(shape))),
  layered: async (shape: Shape) => layOutInLayers(shape),
};

describe.each(Object.entries(ENGINES))("%s", (_name, engine) => {
  const layOut = (links: string[]) => engine(shapeFor(links));

  test("data flows from left to right", async () => {
    const { boxes } = await layOut(["b>c", "a>b"]);
    const leftToRight = [...boxes].sort(([, one], [, other]) => one.x - other.x).map(([id]) => id);
    expect(leftToRight).toEqual(["a", "b", "c"]);
  });

  test("columns share their table's box, and a wire ends at its column's row", async () => {
    const { boxes, routes } = await layOut(["a.x>b.x", "a.y>b.y"]);
    expect([...boxes.keys()]).toEqual(["a", "b"]);
    const { x, y } = boxes.get("b") ?? expect.unreachable();
    expect(routes.get("a.y_b.y")?.at(-1)).toEqual({ x, y: y + HEADER_HEIGHT + 1.5 * ROW_HEIGHT });
  });

  test("the boxes of a layer are equally wide, and wires leave from their sides", async () => {
    const long = "ads_trade_daily_revenue_old";
    const { boxes, routes } = await layOut(["a>c", `${long}>c`]);
    const { x, width } = boxes.get("a") ?? expect.unreachable();
    expect(boxes.get(long)).toMatchObject({ x, width });
    expect(Math.min(...(routes.get("a_c") ?? []).map((point) => point.x))).toBe(x + width);
  });

  test("cycles and tables that feed themselves get routes", async () => {
    const { routes } = await layOut(["a>b", "b>a", "a>a"]);
    expect([...routes.values()].map((route) => route.length > 1)).toEqual([true, true, true]);
  });
});

test("2,000 boxes are laid out in order and without overlap", () => {
  const name = (index: number) => (index === 0 ? "a" : `t${index}`);
  const links = Array.from({ length: 1999 }, (_, index) => index + 1).flatMap((index) =>
    [3, 4].map((width) => `${name(Math.floor((index - 1) / width))}>${name(index)}`),
  );
  const { boxes, routes } = layOutInLayers(shapeFor(links));
  expect(boxes.size).toBe(2000);
  expect([...routes.values()].every((route) => route.length === 2)).toBe(true);
  const rects = [...boxes.values()].sort((one, other) => one.x - other.x || one.y - other.y);
  const collisions = rects.filter((rect, index) => {
    const next = rects[index + 1];
    return next?.x === rect.x && next.y < rect.y + rect.height;
  });
  expect(collisions).toEqual([]);
});

test("a chain longer than the call stack is laid out", () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => String(index));
  const { boxes } = layOutInLayers({
    boxes: ids.map((id) => ({ id, width: 10, height: 10, ports: [{ id, y: 5 }] })),
    wires: ids.slice(1).map((to, index) => ({ id: to, from: String(index), to })),
  });
  expect(new Set([...boxes.values()].map(({ x }) => x)).size).toBe(ids.length);
});
