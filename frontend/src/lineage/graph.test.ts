import { expect, test } from "vitest";
import { part } from "./fixtures";
import { type Graph, mergeParts, pathThrough } from "./graph";

const hiddenAfter = (graph: Graph, id: string) => graph.nodes.get(id)?.hidden.downstream;

test("an expansion ends the cut that it answers, and brings its own", () => {
  const first = part("a", "BOTH", ["a>b"], { b: 2 });
  expect(hiddenAfter(mergeParts([first]), "b")).toBe(2);

  const graph = mergeParts([first, part("b", "DOWNSTREAM", ["b>c", "b>d"], { d: 5 })]);
  expect([...graph.nodes.keys()]).toEqual(["a", "b", "c", "d"]);
  expect([hiddenAfter(graph, "b"), hiddenAfter(graph, "d")]).toEqual([0, 5]);
});

test("an expansion's cut does not hide what is drawn already", () => {
  const graph = mergeParts([
    part("a", "BOTH", ["a>b", "a>c", "c>d"], { b: 1 }),
    part("b", "DOWNSTREAM", ["b>c"], { c: 1 }),
  ]);
  expect(hiddenAfter(graph, "c")).toBe(0);
});

test("a fan too wide for one expansion still says what is left", () => {
  const graph = mergeParts([
    part("a", "BOTH", ["a>b"], { a: 9 }),
    part("a", "DOWNSTREAM", ["a>b", "a>c", "a>d"], { a: 7 }),
  ]);
  expect(hiddenAfter(graph, "a")).toBe(7);
});

test("a path holds sources and uses, but not siblings", () => {
  const graph = mergeParts([part("a", "BOTH", ["a>b", "a>sibling", "b>c", "other>c"])]);
  expect(pathThrough(graph, "b")).toEqual(new Set(["a", "a_b", "b", "b_c", "c"]));
  expect(pathThrough(graph, "other_c")).toEqual(new Set(["other", "other_c", "c"]));
  expect(pathThrough(graph, "gone").size).toBe(0);
});

test("a path through a cycle ends", () => {
  const graph = mergeParts([part("a", "BOTH", ["a>b", "b>a"])]);
  expect(pathThrough(graph, "a")).toEqual(new Set(["a", "b", "a_b", "b_a"]));
});
