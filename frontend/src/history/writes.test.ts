import { expect, test } from "vitest";
import { justBefore, writesOf } from "./writes";

const change = (time: string, entityId: string) => ({
  cursor: entityId,
  time,
  actor: "ann",
  entityId,
});

test("one write's changes stay together, led by the entity's own", () => {
  const writes = writesOf(
    [change("2", "column"), change("2", "table"), change("1", "table")],
    "table",
  );
  expect(writes.map(({ changes }) => changes.map(({ entityId }) => entityId))).toEqual([
    ["table", "column"],
    ["table"],
  ]);
});

test("the moment before a change is a millisecond earlier", () => {
  expect(justBefore("2026-03-01T00:00:00.000+00:00")).toBe("2026-02-28T23:59:59.999Z");
});
