import { expect, test } from "vitest";
import type { EntityRole, TagStepFragment } from "../gql/graphql";
import { hopsOf } from "./tagHops";

const step = (id: string, role: EntityRole): TagStepFragment => ({
  entity: {
    id,
    role,
    name: id,
    typeName: "any",
    status: "ACTIVE",
    displayName: null,
    parent: { id: `${id}'s parent`, name: "parent" },
  },
  link: { typeName: "link" },
});

test("a column's step is told as its job, and is blocked on the link that writes the column", () => {
  const hops = hopsOf([step("a", "COLUMN"), step("copy", "COLUMN_JOB"), step("b", "COLUMN")]);
  expect(hops.map(({ entity, job }) => [entity.id, job?.id])).toEqual([
    ["a", undefined],
    ["b", "copy's parent"],
  ]);
  expect(hops[1]?.arrival).toEqual({ from: { id: "copy" }, to: { id: "b" }, type: "link" });
});

test("a job that is the source or the holder stays a step of its own", () => {
  const hops = hopsOf([step("load", "JOB"), step("a", "TABLE"), step("report", "JOB")]);
  expect(hops.map(({ entity, job }) => job?.id ?? entity.id)).toEqual(["load", "a", "report"]);
});
