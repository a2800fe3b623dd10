import { expect, test } from "vitest";
import { changedTargets, targetsOf } from "./targets";

const changed = (...ids: string[]) => ({
  totalCount: ids.length,
  nodes: ids.map((id) => ({ id })),
});

test("undoing leaves alone a target that had the term already", () => {
  expect(changedTargets(targetsOf("a", "b"), changed("b", "term"), "term")).toEqual(targetsOf("b"));
});

test("the hits of a search are those that changed, without the link's other end", () => {
  expect(changedTargets({ search: {} }, changed("a", "term"), "term")).toEqual(targetsOf("a"));
});

test("there is no undoing of nothing, or of more than was listed", () => {
  expect(changedTargets(targetsOf("a"), changed())).toBeUndefined();
  expect(changedTargets({ search: {} }, { ...changed("a"), totalCount: 2000 })).toBeUndefined();
});
