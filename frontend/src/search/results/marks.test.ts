import { expect, test } from "vitest";
import { furtherMatches, stretchesOf } from "./marks";

const marked = (text: string, ...ranges: [number, number][]) => ({
  text,
  highlights: ranges.map(([start, end]) => ({ start, end })),
});

test("highlights count UTF-16 units, and overlapping ones repeat no text", () => {
  const stretches = stretchesOf(marked("🍵 订单明细", [3, 5], [4, 6]));
  expect(stretches.map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)).join("")).toBe(
    "🍵 [订单][明]细",
  );
});

test("a match is listed only when it explains another word", () => {
  const name = marked("orders", [0, 6]);
  const fullName = marked("shop.Orders", [5, 11]);
  const alias = marked("legacy.orders", [0, 6], [7, 13]);
  expect(furtherMatches([name, fullName, alias, alias], [name])).toEqual([alias]);
});
