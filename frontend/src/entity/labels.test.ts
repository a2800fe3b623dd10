import { expect, test } from "vitest";
import { descriptionIn, humanize, namePair } from "./labels";

test.each([
  ["hdfs_path", "HDFS path"],
  ["lastAccessTime", "Last access time"],
  ["queryId", "Query ID"],
  ["__internal", "Internal"],
  ["数据产品", "数据产品"],
])("%s reads as %s", (identifier, words) => {
  expect(humanize(identifier)).toBe(words);
});

test("a description falls back from the language to its variant, then to the original", () => {
  const translations = [
    { language: "en", description: null },
    { language: "zh", description: "订单" },
    { language: "zh-TW", description: "訂單" },
  ];
  const entity = { description: "Orders", translations };
  expect(["zh-TW", "zh-CN", "en"].map((it) => descriptionIn(entity, it))).toEqual([
    "訂單",
    "订单",
    "Orders",
  ]);
});

test("a term leads with its translation, and a table with its own name", () => {
  const names = { name: "orders", displayName: "订单" };
  expect(namePair({ ...names, role: "TERM" })).toEqual(["订单", "orders"]);
  expect(namePair({ ...names, role: "TABLE" })).toEqual(["orders", "订单"]);
  expect(namePair({ name: "orders", displayName: "orders" })).toEqual(["orders", undefined]);
});
