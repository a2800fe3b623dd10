import Elk from "elkjs/lib/elk.bundled.js";
import { expect, test } from "vitest";
import { boxOf, groupIntoCards, HEADER_HEIGHT, ROW_HEIGHT } from "./cards";
import { part } from "./fixtures";
import { mergeParts } from "./graph";
import { fromElkGraph, toElkGraph } from "./layout";

async function layOut(links: string[]) {
  const graph = mergeParts([part("a", "BOTH", links)]);
  const shape = { boxes: groupIntoCards(graph).map(boxOf), wires: [...graph.edges.values()] };
  return fromElkGraph(await new Elk().layout(toElkGraph(shape)));
}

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
