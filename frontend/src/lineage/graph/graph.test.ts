import { expect, test } from "vitest";
import { compareGraphs } from "./compare";
import { graphOf, part } from "./fixtures";
import { type Graph, pathThrough } from "./graph";
import { jobsOnly } from "./jobsOnly";
import { mergeParts } from "./merge";
import { crossingOf, holdingOf } from "./spread";

const hiddenAfter = (graph: Graph, id: string) => graph.nodes.get(id)?.hidden.downstream;
const direction = "DOWNSTREAM";

test("an expansion ends the cut that it answers, and brings its own", () => {
  const first = part("a", ["a>b"], { cuts: { b: 2 } });
  expect(hiddenAfter(mergeParts([first], "a"), "b")).toBe(2);

  const graph = mergeParts([first, part("b", ["b>c", "b>d"], { direction, cuts: { d: 5 } })], "a");
  expect([...graph.nodes.keys()]).toEqual(["a", "b", "c", "d"]);
  expect([hiddenAfter(graph, "b"), hiddenAfter(graph, "d")]).toEqual([0, 5]);
});

test("an expansion's cut does not hide what is drawn already", () => {
  const graph = graphOf(["a>b", "a>c", "c>d"], part("b", ["b>c"], { direction, cuts: { c: 1 } }));
  expect(hiddenAfter(graph, "c")).toBe(0);
});

test("a fan too wide for one expansion still says what is left", () => {
  const parts = [
    part("a", ["a>b"], { cuts: { a: 9 } }),
    part("a", ["a>b", "a>c", "a>d"], { direction, cuts: { a: 7 } }),
  ];
  expect(hiddenAfter(mergeParts(parts, "a"), "a")).toBe(7);
});

test("a nested field is held by its table, under its whole path", () => {
  const graph = graphOf(["a.ship.city>b.city"]);
  expect(graph.nodes.get("a.ship.city")?.holder).toEqual({ id: "a", name: "a", path: "ship.city" });
  expect(graph.nodes.has("b")).toBe(true);
});

test("unfolding a table brings no other table into the graph", () => {
  const graph = graphOf(["a>b"], part("b", ["a.x>b.x", "b.x>far.x"], { aim: "unfold" }));
  expect([...graph.nodes.keys()]).toEqual(["a", "b", "a.x", "b.x"]);
  expect([...graph.edges.keys()]).toEqual(["a_b", "a.x_b.x"]);
});

test("a path holds sources and uses, but not siblings", () => {
  const graph = graphOf(["a>b", "a>sibling", "b>c", "other>c"]);
  expect(pathThrough(graph, "b")).toEqual({
    ids: new Set(["a", "a_b", "b", "b_c", "c"]),
    reach: { upstream: 1, downstream: 1 },
  });
  expect(pathThrough(graph, "other_c").ids).toEqual(new Set(["other", "other_c", "c"]));
  expect(pathThrough(graph, "gone").ids.size).toBe(0);
});

test("a path through a cycle ends", () => {
  expect(pathThrough(graphOf(["a>b", "b>a"]), "a").ids).toEqual(new Set(["a", "b", "a_b", "b_a"]));
});

test("a job waits on those that write what it reads, and never on itself", () => {
  const links = ["job1>a", "job1>b", "a>job2", "b>job2", "job2>c", "c>job2"];
  const jobs = jobsOnly(mergeParts([part("a", links, { cuts: { c: 4 } })], "a"));
  expect([...jobs.edges.values()]).toMatchObject([
    { from: "job1", to: "job2", dataIds: ["a", "b"] },
  ]);
  expect(jobs.rootIds).toEqual(["job1"]);
  expect(hiddenAfter(jobs, "job2")).toBe(4);
});

test("a table that no job writes is stood for by its readers", () => {
  expect(jobsOnly(graphOf(["a>job1", "a>job2"])).rootIds).toEqual(["job1", "job2"]);
});

test("a comparison marks what only one date has", () => {
  const { nodes, edges } = compareGraphs(graphOf(["a>b", "a>old"]), graphOf(["a>b", "a>new"]));
  const changes = (items: Map<string, { change?: string }>) =>
    Object.fromEntries([...items].map(([id, { change }]) => [id, change]));
  expect(changes(nodes)).toEqual({ a: undefined, b: undefined, new: "added", old: "removed" });
  expect(changes(edges)).toEqual({ a_b: undefined, a_new: "added", a_old: "removed" });
});

test("a tag crosses an edge only if it propagates, arrives and is not blocked", () => {
  const graph = graphOf(["a>b", "a>c", "a>d", "still>b"]);
  const node = (id: string) => graph.nodes.get(id) ?? expect.unreachable();
  const hold = (id: string, direct: boolean, propagate = true) =>
    node(id).classifications.push({ typeName: "PII", direct, propagate, validNow: true });
  hold("a", true);
  hold("b", false);
  hold("d", false);
  hold("still", true, false);
  graph.edges.get("a_d")?.blockedTags.push("PII");

  const tags = new Set(["PII"]);
  const crossings = [...graph.edges.values()].map((edge) => crossingOf(graph, edge, tags));
  expect(crossings).toEqual(["carried", undefined, "blocked", undefined]);
  const holdings = ["a", "b", "c"].map((id) => holdingOf(node(id), tags));
  expect(holdings).toEqual(["direct", "propagated", undefined]);
});
