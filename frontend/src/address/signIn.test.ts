import { expect, test } from "vitest";
import { addressAfterSignIn } from "./signIn";

const ORIGIN = "https://catalog.example";

test("returns to the page that was asked for", () => {
  expect(addressAfterSignIn("/asset/1?tab=code", ORIGIN)).toBe(`${ORIGIN}/asset/1?tab=code`);
});

test.each([
  undefined,
  "/sign-in",
  "/catalogs/sales/sign-in",
  "https://other.example/",
  "https://catalog.example.other.example/",
  "//other.example",
  "/\\other.example",
  "javascript:alert(1)",
  "http://",
])("goes home instead of to %s", (next) => {
  expect(addressAfterSignIn(next, ORIGIN)).toBe(`${ORIGIN}/`);
});
