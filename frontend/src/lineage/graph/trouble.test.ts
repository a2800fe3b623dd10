import { expect, test } from "vitest";
import { graphOf } from "./fixtures";
import type { Graph } from "./graph";
import { jobsOnly } from "./jobsOnly";
import { markTrouble } from "./trouble";

function withFailing(links: string[], ...ids: string[]) {
  const graph = graphOf(links);
  for (const node of graph.nodes.values()) node.isFailing = ids.includes(node.id);
  return markTrouble(graph);
}

const marks = ({ nodes }: Graph) =>
  Object.fromEntries([...nodes].flatMap(([id, { trouble }]) => (trouble ? [[id, trouble]] : [])));

test("a failure reaches all that lies downstream, round a cycle too, and nothing else", () => {
  const links = ["up>a", "a>b", "b>c", "c>a", "c>d", "side>b"];
  expect(marks(withFailing(links))).toEqual({});
  expect(marks(withFailing(links, "a", "c"))).toEqual({
    a: "failing",
    b: "downstream",
    c: "failing",
    d: "downstream",
  });
});

test("among columns, their tables are marked", () => {
  expect(marks(withFailing(["a.x>b.x"], "a"))).toEqual({ a: "failing", b: "downstream" });
});

test("among jobs, a failing table that is not drawn still marks its readers", () => {
  expect(marks(jobsOnly(withFailing(["job1>a", "a>job2"], "a")))).toEqual({ job2: "downstream" });
});
