import { expect, test } from "vitest";
import { refiled } from "./moves";

test.each([
  ["keeps its other categories", "a", "c", ["b", "c"]],
  ["is not filed twice under one", "a", "b", ["b"]],
  ["lies only in its new category when no old one is named", undefined, "c", ["c"]],
  ["is in none at the top of a glossary", "a", undefined, []],
])("a moved term %s", (_, from, to, categories) => {
  expect(refiled(["a", "b"], from, to)).toEqual(categories);
});
