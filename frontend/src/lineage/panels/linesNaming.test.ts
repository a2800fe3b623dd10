import { expect, test } from "vitest";
import { linesNaming } from "./linesNaming";

test("finds a whole name in any letter case, and not a part of another", () => {
  const code = "\nselect\n  o.net_amount,\n  sum(o.gross) as `NET`,\n  o.净额 as net\nfrom o";
  expect(linesNaming(code, "net")).toEqual([2, 3]);
  expect(linesNaming(code, "净额")).toEqual([3]);
});
