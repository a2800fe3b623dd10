import { expect, test } from "vitest";
import { hasFacetFilter, toggleFacet } from "./params";

test("choosing a value keeps the text and returns to the first page", () => {
  expect(toggleFacet({ q: "orders", tag: ["PII"], after: ["c1"] }, "tag", "Gold")).toEqual({
    q: "orders",
    tag: ["PII", "Gold"],
  });
});

test("letting go of the last value leaves no filter", () => {
  expect(hasFacetFilter(toggleFacet({ role: ["TABLE"] }, "role", "TABLE"))).toBe(false);
});
