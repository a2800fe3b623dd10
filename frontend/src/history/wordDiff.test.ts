import { expect, test } from "vitest";
import { wordDiff } from "./wordDiff";

const marked = (was: string, is: string) =>
  wordDiff(was, is)
    ?.map(({ text, change }) => (change ? `[${change === "added" ? "+" : "-"}${text}]` : text))
    .join("");

test("marks the words that differ", () => {
  expect(marked("Revenue with tax.", "Revenue without tax.")).toBe(
    "Revenue [-with][+without] tax.",
  );
});

test("finds words in Chinese", () => {
  expect(marked("门店的收入", "门店的利润")).toBe("门店的[-收入][+利润]");
});

test("gives up on texts that share only their spaces", () => {
  expect(marked("One row for each order", "Sales by day and store")).toBeUndefined();
});
