import { expect, test } from "vitest";
import { maskedIn, maskedOwn, masksDescription } from "./masks";

const entity = { maskedAttributes: ["comment", "queryText", "Cost.budget", "$description"] };

test("tells an entity's own attributes from those of its business metadata", () => {
  expect(maskedOwn(entity)).toEqual(["comment", "queryText"]);
  expect(maskedIn(entity, "Cost")).toEqual(["budget"]);
  expect(maskedIn(entity, "Cos")).toEqual([]);
});

test("a description that another attribute holds is still shown", () => {
  expect(masksDescription({ ...entity, description: null })).toBe(true);
  expect(masksDescription({ ...entity, description: "Orders" })).toBe(false);
});
