import { expect, test } from "vitest";
import type { Area } from "../areas";
import { linesOf } from "./fitting";
import { neighbourOf } from "./neighbour";
import { layOutTiles } from "./tiles";

const group = (id: string, assetCount: number): Area => ({
  id,
  assetCount,
  isAsset: false,
  measured: [0],
  columnCount: 0,
  measuredColumns: [0],
});

const assets = (length: number) =>
  Array.from({ length }, (_, index) => ({ ...group(`t${index}`, 1), isAsset: true }));

const layOut = (assetCount: number, areas: Area[], inner: [string, Area[]][] = []) =>
  layOutTiles({ path: [], assetCount, areas, inner: new Map(inner) }, 1000, 500);

test("groups are sized by their assets", () => {
  const [large = 0, small = 1] = layOut(40, [group("a", 30), group("b", 10)]).map(
    ({ width, height }) => width * height,
  );
  expect(large / small).toBeCloseTo(3, 1);
});

test("a group shows what lies in it, unless only a few of very many are known", () => {
  const tiles = layOut(
    9000,
    [group("schema", 6000), group("sales", 3000)],
    [
      ["schema", assets(60)],
      ["sales", [group("orders", 3000)]],
    ],
  );
  expect(tiles.map(({ key, kind }) => `${kind} ${key}`)).toEqual([
    "tile schema",
    "frame sales",
    "tile sales/orders",
  ]);
});

test("a tile holds its assets as insets when all of them are known", () => {
  const [, tray, ...insets] = layOut(
    3,
    [group("sales", 3)],
    [
      ["sales", [group("orders", 3)]],
      ["sales/orders", assets(3)],
    ],
  );
  expect(tray?.kind).toBe("tray");
  expect(insets).toMatchObject(Array(3).fill({ kind: "inset", within: ["sales", "orders"] }));
});

test("what is not drawn is counted, and does not crowd out what is", () => {
  const rest = layOut(6000, assets(300)).at(-1);
  expect(rest).toMatchObject({ kind: "rest", count: 5700 });
  expect(rest && rest.width * rest.height).toBeLessThan(100_000);
});

test("a label breaks at separators, or is left out", () => {
  expect(linesOf("dwd_trade_order_line", 80, 12, 2)).toEqual(["dwd_trade_", "order_line"]);
  expect(linesOf("dwd_trade_order_line", 80, 12, 1)).toBeUndefined();
  expect(linesOf("subscriptions", 40, 12, 5)).toBeUndefined();
});

test("an arrow goes straight ahead before it goes to what is nearer", () => {
  const box = (x: number, y: number) => ({ x, y, width: 10, height: 10 });
  const [from, ahead, aslant] = [box(0, 0), box(50, 0), box(12, 20)];
  expect(neighbourOf(from, [from, aslant, ahead], "ArrowRight")).toBe(ahead);
  expect(neighbourOf(from, [from, aslant, ahead], "ArrowUp")).toBeUndefined();
});
