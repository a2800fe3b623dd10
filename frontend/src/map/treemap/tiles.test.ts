import { expect, test } from "vitest";
import type { Area } from "../areas";
import { linesOf } from "./fitting";
import { neighbourOf } from "./neighbour";
import { roomOf } from "./rects";
import { shelve } from "./shelves";
import { layOutTiles, openTile, tileToOpen } from "./tiles";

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

const nameOf = ({ id }: Area) => id;

const layOut = (assetCount: number, areas: Area[], inner: [string, Area[]][] = []) =>
  layOutTiles(
    { path: [], assetCount, areas, inner: new Map(inner) },
    { x: 0, y: 0, width: 1000, height: 500 },
    nameOf,
  );

test("groups are sized by their assets", () => {
  const [large = 0, small = 1] = layOut(40, [group("a", 30), group("b", 10)]).map(
    ({ width, height }) => width * height,
  );
  expect(large / small).toBeCloseTo(3, 0);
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

test("a very small group still has room for its name", () => {
  const small = layOut(1001, [group("sales", 1000), group("calendar", 1)]).at(-1);
  expect(small && roomOf(small)).toBeGreaterThan(1500);
});

test("the first closed group with room opens, and holds its assets", () => {
  const tiles = layOut(30, [group("sales", 30)], [["sales", [group("orders", 30)]]]);
  const toOpen = tileToOpen(tiles);
  const [tray, ...held] = toOpen ? openTile(toOpen, assets(30), nameOf) : [];
  expect(tray).toMatchObject({ kind: "tray", key: "sales/orders" });
  expect(held).toMatchObject(Array(30).fill({ kind: "tile", within: ["sales", "orders"] }));
});

test("of too many assets to name, the certified and the widest are named, and all are drawn", () => {
  const lifecycle = { state: "CERTIFIED" as const };
  const many = assets(200).map((it, index): Area => {
    const entity = { id: it.id, name: it.id, role: null, displayName: null, lifecycle };
    return { ...it, columnCount: index, entity: index === 7 ? entity : null };
  });
  const placed = shelve(
    many,
    { x: 0, y: 0, width: 340, height: 220 },
    () => "dwd_trade_order_line",
  );
  expect(placed).toHaveLength(200);
  const named = placed.filter(({ width, height }) => width >= 88 && height >= 52);
  expect(named.slice(0, 3).map(({ item }) => item.id)).toEqual(["t7", "t199", "t198"]);
  expect(Math.max(...placed.map(({ y, height }) => y + height))).toBe(220);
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
