import { expect, test } from "vitest";
import { FOLDED_LENGTH, rowsOf } from "./rows";

const areas = Array.from({ length: 300 }, (_, index) => ({
  id: `t${index}`,
  isAsset: true,
  assetCount: 1,
  measured: [0],
  columnCount: 0,
  measuredColumns: [0],
}));
const branch = { areas, totalCount: 6000 };

test("a long group lists its first rows and the selected one, and counts the others", () => {
  const rows = rowsOf("sales", branch, { isWhole: false, current: ["sales", "t200"] });
  expect(rows.slice(FOLDED_LENGTH)).toMatchObject([
    ["sales/t200", { kind: "area", within: ["sales"] }],
    ["sales…", { kind: "more", count: 6000 - FOLDED_LENGTH - 1 }],
  ]);
});

test("a page that failed leaves the earlier ones listed", () => {
  const rows = rowsOf("sales", { ...branch, error: "lost" }, { isWhole: true, current: [] });
  expect(rows).toHaveLength(301);
  expect(rows.at(-1)?.[1].kind).toBe("failed");
});
