import { expect, test } from "vitest";
import { restoringChange } from "./restoringChange";

test("people's value is written again, and a source's is handed back to it", () => {
  const before = [
    { name: "kept", json: [1], source: "hive" },
    { name: "theirs", json: "old", source: "hive" },
    { name: "ours", json: "old", source: null },
  ];
  const after = [
    { name: "kept", json: [1], source: "hive" },
    { name: "theirs", json: "new" },
    { name: "added", json: "new" },
  ];
  expect(restoringChange(before, after)).toEqual({
    attributes: { ours: "old", added: null },
    revert: ["theirs"],
  });
});
