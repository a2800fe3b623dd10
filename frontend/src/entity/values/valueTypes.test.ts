import { expect, test } from "vitest";
import { changedValues, peel, withoutBlanks } from "./valueTypes";

test.each([
  ["date", { outer: "date" }],
  ["array<map<string,int>>", { outer: "array<>", item: "map<string,int>" }],
  ["map<string, map<int,date>>", { outer: "map<>", key: "string", item: "map<int,date>" }],
])("%s is peeled one layer", (typeName, type) => {
  expect(peel(typeName)).toEqual(type);
});

test("unfilled rows go, while zero and false stay", () => {
  expect(withoutBlanks({ a: [null, 0, ""], b: { c: "" }, d: false })).toEqual({ a: [0], d: false });
});

test("only what differs is sent, and what was emptied is cleared", () => {
  const before = { same: [1], cleared: "x", edited: 1 };
  const after = { same: [1, null], cleared: "", edited: 2, untouched: null };
  expect(changedValues(before, after)).toEqual({ cleared: null, edited: 2 });
});
