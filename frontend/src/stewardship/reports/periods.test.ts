import { expect, test } from "vitest";
import { daysOf } from "./periods";

test("a period is cut to what each report can look back on", () => {
  expect(daysOf("STALE", "365")).toBe(365);
  expect(daysOf("STALE", "9999")).toBe(3650);
  expect(daysOf("NO_READER", "365")).toBe(90);
  expect(daysOf("NO_READER", "7")).toBe(7);
  expect(daysOf("STALE", undefined)).toBe(90);
});
