import { expect, test } from "vitest";
import { completed, mended, openClause } from "./clauses";

test.each([
  ["orders tag:PI", { key: "tag", typed: "PI", before: "orders tag:" }],
  ["-Type:view,ta", { key: "type", typed: "ta", before: "-Type:view," }],
  ['owner:"Data Pl', { key: "owner", typed: "Data Pl", before: "owner:" }],
  ["订单 负责人：", { key: "owner", typed: "", before: "订单 负责人：" }],
  ["tag:PII ", undefined],
  ['owner:"Data Platform"', undefined],
  ["s3://bucket", undefined],
])("the clause that is open in %j", (text, clause) => {
  expect(openClause(text)).toEqual(clause);
});

test("a value with a space is completed in quotes", () => {
  const clause = { key: "owner", typed: "da", before: "x owner:" } as const;
  expect(completed(clause, "Data Platform")).toBe('x owner:"Data Platform" ');
});

test("mending changes the value that was refused, and nothing like it", () => {
  const refusal = { given: "PI", nearest: "PII" };
  expect(mended("PI in:PIPE tag:PI", refusal)).toBe("PI in:PIPE tag:PII");
  expect(mended("tag:zz", {})).toBeUndefined();
});
