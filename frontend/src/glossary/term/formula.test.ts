import { expect, test } from "vitest";
import { splitFormula } from "./formula";

const terms = [
  { id: "refund", names: ["Refund", "退款"] },
  { id: "sales", names: ["Sales"] },
  { id: "gross", names: ["Sales (gross)"] },
];

test.each([
  ["sales (gross) - refunds", "<gross> - <refund>"],
  ["收入 − 退款", "收入 − <refund>"],
  ["presales ÷ 退款单数", "presales ÷ 退款单数"],
])("%s links as %s", (formula, linked) => {
  const pieces = splitFormula(formula, terms);
  expect(pieces.map(({ text, termId }) => (termId ? `<${termId}>` : text)).join("")).toBe(linked);
});
