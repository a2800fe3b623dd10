import { expect, test } from "vitest";
import { changedDetails, type TermForm } from "./termForm";

const metric: TermForm = {
  summary: "Sales less refunds",
  abbreviation: "NR",
  usage: "",
  examples: [],
  state: "DRAFT",
  categories: [],
  steward: [],
  formula: "a - b",
  grain: "day",
  authority: [],
};

test("what was not edited is not sent", () => {
  const edited: TermForm = { ...metric, abbreviation: "", state: "APPROVED", examples: [" "] };
  expect(changedDetails(metric, edited)).toEqual({ abbreviation: "", state: "APPROVED" });
});

test("a metric is sent whole, and without a formula it is none", () => {
  expect(changedDetails(metric, { ...metric, grain: "week" })).toEqual({
    metric: { formula: "a - b", grain: "week", authority: null },
  });
  expect(changedDetails(metric, { ...metric, formula: " " })).toEqual({ metric: null });
});
