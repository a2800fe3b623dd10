import { expect, test } from "vitest";
import { distinctTags } from "./tags";

const own = { typeName: "PII", direct: true, validNow: true };
const spread = { ...own, direct: false };

test("a type that is held twice shows once, as direct", () => {
  const other = { ...spread, typeName: "Secret" };
  expect(distinctTags([spread, own, other])).toEqual([own, other]);
});

test("a lapsed tag does not hide a copy that is in force", () => {
  expect(distinctTags([{ ...own, validNow: false }, spread])).toEqual([spread]);
});
