import { expect, test } from "vitest";
import { prefixIn, prefixOf } from "./catalogPrefix";

test.each([
  ["/catalogs/sales/asset/1", "/catalogs/sales"],
  ["/catalogs/sales", "/catalogs/sales"],
  ["/catalogs/", ""],
  ["/admin/catalogs/sales", ""],
])("%s has the prefix %j", (path, prefix) => {
  expect(prefixIn(path)).toBe(prefix);
});

test("the default catalog needs no prefix", () => {
  expect(["default", "sales"].map(prefixOf)).toEqual(["", "/catalogs/sales"]);
});
