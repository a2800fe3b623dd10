import { expect, test } from "vitest";
import { allColumns, type Column, columnRows } from "./columnRows";

const column = (id: string, ...fields: Column[]): Column => ({
  id,
  name: id,
  version: 1,
  allowedActions: [],
  maskedAttributes: [],
  dataType: null,
  displayName: null,
  description: null,
  translations: [],
  inheritedDescription: null,
  upstreamCount: 0,
  downstreamCount: 0,
  statistics: null,
  terms: [],
  classifications: [],
  columns: { totalCount: fields.length, nodes: fields },
});

const table = [column("id"), column("stop", column("place", column("city")), column("time"))];

const drawn = (unfolded: string[], passes?: (it: Column) => boolean) =>
  columnRows(table, unfolded, passes).map(({ column, depth }) => "-".repeat(depth) + column.id);

test("fields show only under columns that are unfolded all the way up", () => {
  expect(drawn(["place"])).toEqual(["id", "stop"]);
  expect(drawn(["stop"])).toEqual(["id", "stop", "-place", "-time"]);
});

test("a filter finds a folded field, and shows what it lies in", () => {
  expect(drawn([], ({ name }) => name === "city")).toEqual(["stop", "-place", "--city"]);
});

test("fields count as columns, and those that were not read are owned up to", () => {
  expect(allColumns(table)).toHaveLength(5);
  const deep = { ...column("deep"), columns: { totalCount: 3 } };
  expect(columnRows([deep], [], undefined)).toMatchObject([{ unfolded: undefined, unlisted: 3 }]);
});
