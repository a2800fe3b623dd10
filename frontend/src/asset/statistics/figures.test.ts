import { expect, test } from "vitest";
import { formatRange, formatShare } from "./figures";

test.each([
  [0, "0%"],
  [0.0001, "<0.1%"],
  [0.254, "25.4%"],
  [0.9999, ">99.9%"],
  [1, "100%"],
])("a share of %d is written %s", (share, written) => {
  expect(formatShare(share, "en")).toBe(written);
});

test("a range of one value names it once, and a withheld one is left out", () => {
  expect(formatRange({ minimum: "-5", maximum: "9" })).toBe("-5 – 9");
  expect(formatRange({ minimum: "CNY", maximum: "CNY" })).toBe("CNY");
  expect(formatRange({ minimum: null, maximum: null })).toBeUndefined();
});

test("a range may be known at one end only", () => {
  expect(formatRange({ minimum: "0", maximum: null })).toBe("≥ 0");
  expect(formatRange({ minimum: null, maximum: "9" })).toBe("≤ 9");
});
