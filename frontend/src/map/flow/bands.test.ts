import { expect, test } from "vitest";
import { layOutFlows } from "./bands";
import { columnsOf } from "./columns";

const flow = (from: string, to: string, count = 1) => ({ from, to, count });
const ROOM = { width: 900, height: 400, leastCardWidth: 100 };

test("a source stands just before the first that it feeds", () => {
  const columns = columnsOf([flow("ods", "dwd"), flow("dwd", "ads"), flow("sheet", "ads")]);
  expect(Object.fromEntries(columns)).toEqual({ ods: 0, dwd: 1, sheet: 1, ads: 2 });
});

test("in a cycle, the lightest flow is the one that runs backwards", () => {
  const { bands } = layOutFlows([flow("c", "a", 1), flow("a", "b", 9), flow("b", "c", 7)], ROOM);
  expect(bands.filter(({ isBackward }) => isBackward)).toMatchObject([{ from: "c", to: "a" }]);
});

test("a band that skips a column passes beside its card", () => {
  const { bands, cards } = layOutFlows([flow("a", "c"), flow("a", "b"), flow("b", "c")], ROOM);
  const { y = 0, height = 0 } = cards.get("b") ?? {};
  const lane = bands[0]?.points[1]?.y ?? y;
  expect(lane < y || lane > y + height).toBe(true);
});

test("many areas take more room rather than overlap", () => {
  const flows = Array.from({ length: 30 }, (_, index) => flow("hub", `t${index}`));
  expect(layOutFlows(flows, ROOM).height).toBeGreaterThan(30 * 56);
});
