import { expect, test } from "vitest";
import { fan, graphOf, part } from "../graph/fixtures";
import { mergeParts } from "../graph/merge";
import { layOutInLayers } from "../layout/layered";
import { boxOf, shapeOf } from "./boxes";
import { lanesOf } from "./lanes";
import { composeScene, type Scene } from "./scene";

const cardIds = ({ cards }: Scene) => cards.map(({ id }) => id);
const wireIds = ({ wires }: Scene) => wires.map(({ id }) => id);
const rowsOf = ({ cards }: Scene, id: string) =>
  cards.find((card) => card.id === id)?.rows.map(({ name }) => name);

test("a wide fan folds and says how much it hides, and a narrow one does not", () => {
  const scene = composeScene(graphOf(fan("a", 246)));
  expect(scene.cards).toHaveLength(7);
  expect(scene.folds).toMatchObject([{ ownerId: "a", side: "downstream", count: 240 }]);
  expect(wireIds(scene)).toContain("a_downstream-of-a");
  expect(composeScene(graphOf(fan("a", 10))).folds).toEqual([]);
});

test("a fold also counts what the server left out", () => {
  const graph = mergeParts([part("a", fan("a", 16), { cuts: { a: 90 } })], "a");
  expect(composeScene(graph).folds[0]?.count).toBe(100);
});

test("what lies behind a fold is hidden with it, until it is pinned", () => {
  const graph = graphOf([...fan("a", 20), "fan19>behind"]);
  expect(cardIds(composeScene(graph))).not.toContain("behind");
  const pinned = composeScene(graph, { pinned: ["behind"] });
  expect(cardIds(pinned)).toEqual(expect.arrayContaining(["fan19", "behind"]));
  expect(pinned.folds[0]?.count).toBe(13);
});

test("a fold can be drawn in full, and hides a followed path last", () => {
  const graph = graphOf(fan("a", 20));
  expect(composeScene(graph, { spread: ["downstream-of-a"] }).cards).toHaveLength(21);
  expect(cardIds(composeScene(graph, { favoured: new Set(["fan19"]) }))).toContain("fan19");
});

test("a fan that meets again is folded once, and the fold leads on", () => {
  const meeting = Array.from({ length: 20 }, (_, index) => `fan${index}>sum`);
  const scene = composeScene(graphOf([...fan("a", 20), ...meeting]));
  expect(scene.folds).toHaveLength(1);
  expect(wireIds(scene)).toContain("downstream-of-a_sum");
});

test("an unfolded table lists its columns in order, wired to folded neighbours' headers", () => {
  const graph = graphOf(["a>b"], part("b", ["b.x", "b.y", "b.z", "a.y>b.y"], { aim: "unfold" }));
  const scene = composeScene(graph, { open: ["b"] });
  expect([rowsOf(scene, "a"), rowsOf(scene, "b")]).toEqual([[], ["x", "y", "z"]]);
  expect(scene.wires).toEqual([{ id: "a_b.y", from: "a", to: "b.y", edgeIds: ["a.y_b.y", "a_b"] }]);
});

test("only columns that take part are listed, and the rest are counted", () => {
  const graph = graphOf(["a>b"], part("a", ["a.idle", "a.x>b.x"], { aim: "rows" }));
  expect(composeScene(graph).cards[0]).toMatchObject({ rows: [{ name: "x" }], moreColumns: 2 });
  const closed = composeScene(graph, { closed: ["a", "b"] });
  expect(closed.wires).toMatchObject([{ id: "a_b", edgeIds: ["a_b", "a.x_b.x"] }]);
});

test("a card grows with its name within bounds, a Chinese character counting double", () => {
  const widthFor = (name: string) =>
    boxOf(composeScene(graphOf([name])).cards[0] ?? expect.unreachable()).width;
  expect(widthFor("a")).toBe(widthFor("orders"));
  expect(widthFor("ads_trade_daily_revenue_old")).toBeGreaterThan(widthFor("orders"));
  expect(widthFor("a".repeat(500))).toBe(widthFor("a".repeat(50)));
  expect(widthFor("茶".repeat(12))).toBe(widthFor("a".repeat(24)));
});

test("lanes count steps between tables, and pass over jobs", () => {
  const scene = composeScene(graphOf(["far>job1", "job1>near", "near>job2", "job2>a"]));
  const lanes = lanesOf(scene, layOutInLayers(shapeOf(scene))).sort((a, b) => a.x - b.x);
  expect(lanes.map(({ side, nearest }) => [side, nearest])).toEqual([
    ["upstream", 2],
    ["upstream", 1],
    [undefined, 0],
  ]);
});
