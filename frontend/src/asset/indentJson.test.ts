import { expect, test } from "vitest";
import { indentJson } from "./indentJson";

test("JSON is indented, and what its strings hold is left alone", () => {
  const value = { a: [1, { b: null }], 'c", {': "d\\", e: {}, f: [], g: " [x: y] " };
  expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
});

test("a long number keeps its digits", () => {
  expect(indentJson('{"id":5643218765432187651}')).toBe('{\n  "id": 5643218765432187651\n}');
});
