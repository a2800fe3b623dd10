import { expect, test } from "vitest";
import type { EntityRole } from "../gql/graphql";
import { entity } from "./graph/fixtures";
import type { LineageParams } from "./params";
import { requestsFor, resolveView } from "./view";

const asset = (role: EntityRole | null) => ({
  id: "self",
  role,
  ancestors: [entity("table"), entity("table.struct")],
  columns: { totalCount: role === "TABLE" ? 3 : 0 },
});

const requests = (params: LineageParams) =>
  requestsFor(resolveView(asset("TABLE"), params), params);

test("a column starts among columns, and stands for its table among tables", () => {
  expect(resolveView(asset("COLUMN"), {})).toMatchObject({ level: "columns", rootId: "self" });
  expect(resolveView(asset("COLUMN"), { level: "tables" })).toMatchObject({ rootId: "table" });
});

test("a job is always drawn in its own graph", () => {
  expect(resolveView(asset("JOB"), {})).toMatchObject({ showsJobs: true, offersJobs: false });
});

test("a thing without columns ignores a wish for them", () => {
  expect(resolveView(asset(null), { level: "columns" }).level).toBe("tables");
});

test("each expansion asks for one step on its side", () => {
  expect(requests({ depth: "3", upstream: ["a"], downstream: ["b"] })).toMatchObject([
    { id: "self", direction: "BOTH", depth: 3 },
    { id: "a", direction: "UPSTREAM", depth: 1 },
    { id: "b", direction: "DOWNSTREAM", depth: 1 },
  ]);
});

test("a followed column is walked to its ends, whatever the depth", () => {
  expect(requests({ depth: "1", level: "columns", follow: "c" })).toMatchObject([
    { id: "self", level: "ENTITY", depth: 1 },
    { id: "self", level: "COLUMN", depth: 1 },
    { id: "c", direction: "BOTH", depth: 1000 },
  ]);
});

test("among jobs alone, no column is fetched", () => {
  expect(requests({ level: "jobs", follow: "c", open: ["self"] })).toMatchObject([
    { id: "self", includeProcesses: true },
  ]);
});
