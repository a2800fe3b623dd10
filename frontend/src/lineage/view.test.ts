import { expect, test } from "vitest";
import type { EntityRole } from "../gql/graphql";
import { entity } from "./fixtures";
import { requestsFor, resolveView } from "./view";

const asset = (role: EntityRole | null) => ({
  id: "self",
  role,
  ancestors: [entity("parent")],
  columns: { totalCount: 0 },
});

test("a column starts among columns, and stands for its table among tables", () => {
  expect(resolveView(asset("COLUMN"), {})).toMatchObject({ level: "columns", rootId: "self" });
  expect(resolveView(asset("COLUMN"), { level: "tables" })).toMatchObject({ rootId: "parent" });
});

test("a job is always drawn in its own graph", () => {
  expect(resolveView(asset("JOB"), {})).toMatchObject({ showsJobs: true, offersJobs: false });
});

test("a thing without columns ignores a wish for them", () => {
  expect(resolveView(asset(null), { level: "columns" }).level).toBe("tables");
});

test("each expansion asks for one step on its side", () => {
  const params = { depth: "3" as const, upstream: ["a"], downstream: ["b"] };
  expect(requestsFor(resolveView(asset("TABLE"), params), params)).toMatchObject([
    { id: "self", direction: "BOTH", depth: 3 },
    { id: "a", direction: "UPSTREAM", depth: 1 },
    { id: "b", direction: "DOWNSTREAM", depth: 1 },
  ]);
});
