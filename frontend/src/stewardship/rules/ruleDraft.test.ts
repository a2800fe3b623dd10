import { expect, test } from "vitest";
import { draftOf, ruleOf } from "./ruleDraft";

test("a rule comes back from its draft unchanged", () => {
  const rule = {
    typeName: "PII",
    patterns: ["*e-mail, or fax*", "*邮箱*"],
    looksLike: "EMAIL" as const,
  };
  expect(ruleOf(draftOf(rule))).toEqual(rule);
});

test("blank lines, repeats and outer spaces are dropped", () => {
  expect(
    ruleOf({ ...draftOf(), typeName: " Pay ", patterns: " salary\n\nsalary \r\n*wage*\n" }),
  ).toEqual({ typeName: "Pay", patterns: ["salary", "*wage*"], looksLike: null });
});
