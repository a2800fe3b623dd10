import { expect, test } from "vitest";
import { boxOf } from "./cards";
import { entity } from "./fixtures";

const widthFor = (name: string) =>
  boxOf({ entity: entity(name), place: undefined, rows: [] }).width;

test("a card grows with its name, within bounds", () => {
  expect(widthFor("a")).toBe(widthFor("orders"));
  expect(widthFor("ads_trade_daily_revenue_old")).toBeGreaterThan(widthFor("orders"));
  expect(widthFor("a".repeat(500))).toBe(widthFor("a".repeat(50)));
});

test("a Chinese character takes the room of two letters", () => {
  expect(widthFor("茶".repeat(12))).toBe(widthFor("a".repeat(24)));
});
