import { expect, test } from "vitest";
import { part } from "./fixtures";
import { mergeParts } from "./merge";
import { sealRestricted } from "./restricted";

test("a restricted node is named, and offers nothing to expand", () => {
  const answer = part("a", ["a>b", "a>c"], { cuts: { b: 2, c: 3 } });
  for (const node of answer.lineage.nodes) node.isRestricted = node.id === "b";
  const { nodes } = sealRestricted(mergeParts([answer], "a"), "Restricted");
  expect(nodes.get("b")).toMatchObject({ name: "Restricted", hidden: { downstream: 0 } });
  expect(nodes.get("c")).toMatchObject({ name: "c", hidden: { downstream: 3 } });
});
