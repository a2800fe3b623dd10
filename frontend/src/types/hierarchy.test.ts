import { expect, test } from "vitest";
import { familyOf, trailTo } from "./hierarchy";

const TYPES = Object.entries({
  Email: ["Contact", "Secret"],
  Contact: ["PII"],
  PII: [],
  Secret: [],
}).map(([name, parents]) => ({ name, superTypes: parents.map((name) => ({ name })) }));

test("a family holds heirs at every level, by any of their supertypes", () => {
  expect(familyOf("PII", TYPES)).toEqual(new Set(["PII", "Contact", "Email"]));
  expect(familyOf("Secret", TYPES)).toEqual(new Set(["Secret", "Email"]));
});

test("a trail follows first supertypes from the top", () => {
  expect(trailTo("Email", TYPES)).toEqual(["PII", "Contact"]);
});
