import { expect, test } from "vitest";
import { parseVariables } from "./reading";

test.each([
  ["day=2024-01-01, db = ods", { day: "2024-01-01", db: "ods" }],
  ["ids=1,2,3，库=ods", { ids: "1,2,3", 库: "ods" }],
  ["day", {}],
])("the variables %j", (text, variables) => {
  expect(parseVariables(text)).toEqual(variables);
});
