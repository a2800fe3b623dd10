import { expect, test } from "vitest";
import { namesOf } from "./names";

const term = { name: "Refund", translations: [{ language: "zh-CN", name: "退款" }] };

test("each reader gets their own language first, and the other beside it", () => {
  expect(namesOf({ ...term, displayName: "退款" })).toEqual({ title: "退款", other: "Refund" });
  expect(namesOf({ ...term, displayName: null })).toEqual({ title: "Refund", other: "退款" });
});

test("a name is not said twice", () => {
  const translations = [{ language: "en", name: "Refund" }];
  expect(namesOf({ name: "Refund", displayName: "Refund", translations }).other).toBeUndefined();
});
