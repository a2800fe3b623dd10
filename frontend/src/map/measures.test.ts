import { expect, test } from "vitest";
import { measureFilter, percentOf, stepOf } from "./measures";

const group = (met: number, assetCount: number) => ({
  assetCount,
  measured: [met],
  columnCount: 0,
  measuredColumns: [0],
});

const table = (met: number, metColumns: number, columnCount: number) => ({
  ...group(met, 1),
  columnCount,
  measuredColumns: [metColumns],
});

test("only none is 0% and only all is 100%", () => {
  const percents = [0, 1, 999, 1000].map((met) => percentOf(group(met, 1000), "documented"));
  expect(percents).toEqual([0, 1, 99, 100]);
});

test("a table is as documented as its columns, but fresh as a whole", () => {
  expect(percentOf(table(1, 3, 4), "documented")).toBe(75);
  expect(percentOf(table(1, 3, 4), "freshness")).toBe(100);
});

test("one tagged column colours a table, and its own tag colours it fully", () => {
  const tables = [table(0, 0, 200), table(1, 1, 200), table(1, 0, 200)];
  expect(tables.map((it) => stepOf(it, "sensitivity"))).toEqual([0, 1, 4]);
});

test("freshness reaches back 30 days from the last full hour", () => {
  const { attributes } = measureFilter("freshness", Date.parse("2026-03-31T08:59:00Z"));
  expect(attributes?.[0]?.atLeast).toBe("2026-03-01T08:00:00.000Z");
});
