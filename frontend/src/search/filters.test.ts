import { expect, test } from "vitest";
import { isNarrowed, toFilter, toggled, toParams, toSort } from "./filters";
import type { SearchParams } from "./params";

test("choosing a value keeps the text and returns to the first page", () => {
  expect(toggled({ q: "orders", tag: ["PII"], after: ["c1"] }, "tag", "Gold")).toEqual({
    q: "orders",
    tag: ["PII", "Gold"],
  });
});

test("letting go of the last value leaves no filter", () => {
  expect(isNarrowed(toggled({ role: ["TABLE"] }, "role", "TABLE"))).toBe(false);
});

test("a search is the same after it was saved", () => {
  const params: SearchParams = { q: "x", role: ["TABLE"], mine: "only", sort: "-name" };
  expect(toParams({ text: "x", filter: toFilter(params), sort: toSort(params) })).toEqual(params);
});

test("a saved filter keeps the parts that the page has no control for", () => {
  const filter = { roles: ["TABLE"], mine: false, containing: { tagged: true } };
  const params = toParams({ filter, sort: null });
  expect(params.role).toEqual(["TABLE"]);
  expect(toFilter(params)).toEqual(filter);
});

test("mangled further conditions are dropped", () => {
  expect(toFilter({ also: "{oops", tag: ["PII"] })).toEqual({ classifications: ["PII"] });
});
