import { expect, test } from "vitest";
import type { EntityRole, RelationKind } from "../gql/graphql";
import { openTab, otherRelations, type TabSource, tabsOf } from "./tabs";

const bare: TabSource = {
  type: { name: "thing", links: [] },
  maskedAttributes: [],
  role: null,
  code: null,
  columns: { totalCount: 0 },
  children: { totalCount: 0 },
  details: { totalCount: 0 },
  relations: [],
  owners: [],
  terms: [],
  domain: null,
  layer: null,
  lifecycle: null,
  upstreamCount: 0,
  downstreamCount: 0,
  runs: [],
  checks: [],
};

const relation = (name: string, kind: RelationKind, role: EntityRole) => ({
  name,
  kind,
  entities: { totalCount: 1, nodes: [{ id: name, role }] },
});

test("a thing with no role and no links still has a page", () => {
  expect(tabsOf(bare)).toEqual([{ name: "attributes" }, { name: "history" }]);
  expect(openTab(bare, "columns")).toBe("attributes");
});

test("a table opens on its columns, and its storage is merely related", () => {
  const table: TabSource = {
    ...bare,
    columns: { totalCount: 4 },
    children: { totalCount: 5 },
    details: { totalCount: 1 },
    relations: [
      relation("db", "PARENT", "DATABASE"),
      relation("columns", "CHILDREN", "COLUMN"),
      relation("sd", "CHILDREN", "DETAIL"),
    ],
  };
  expect(tabsOf(table).map(({ name }) => name)).toEqual([
    "columns",
    "lineage",
    "impact",
    "related",
    "attributes",
    "history",
  ]);
  expect(openTab(table, undefined)).toBe("columns");
  expect(otherRelations(table).map(({ name }) => name)).toEqual(["sd"]);
});

test("a job opens on its SQL, and not on the steps of its columns", () => {
  expect(openTab({ ...bare, code: "select 1", children: { totalCount: 9 } }, undefined)).toBe(
    "code",
  );
});

test("runs and checks have a tab, but not in the past", () => {
  const job: TabSource = { ...bare, runs: [{ state: "FAILED" }] };
  expect(openTab(job, undefined)).toBe("runs");
  expect(openTab({ ...bare, checks: [{ state: "NOT_RUN" }] }, "runs")).toBe("runs");
  expect(openTab(job, "runs", "2030-01-01T00:00:00Z")).toBe("attributes");
});

test("a column that something fills opens on how it is worked out", () => {
  expect(openTab({ ...bare, role: "COLUMN", upstreamCount: 2 }, undefined)).toBe("derivation");
  const relations = [relation("outputFromProcesses", "LINEAGE", "COLUMN_JOB")];
  expect(openTab({ ...bare, role: "COLUMN", relations }, undefined)).toBe("derivation");
  expect(openTab({ ...bare, role: "COLUMN" }, "derivation")).toBe("attributes");
});

test("a term lists its assets, while an asset does not list its terms twice", () => {
  const relations = [relation("meanings", "TERMS", "TERM"), relation("assets", "TERMS", "TABLE")];
  const asset = {
    ...bare,
    relations,
    terms: [{ id: "meanings", name: "Order", displayName: null }],
  };
  expect(otherRelations(asset).map(({ name }) => name)).toEqual(["assets"]);
});
