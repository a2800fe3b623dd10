import { expect, test } from "vitest";
import { peel } from "../../entity/values/valueTypes";
import type { Definition } from "../definition";
import { coreOf } from "../valueKinds";
import { blankDraft, draftOf, inputOf, nextKey, retyped } from "./draft";

test("a definition goes back as it came, with what no field shows", () => {
  const attribute = { name: "tier", typeName: "int", indexable: true, options: { weight: "9" } };
  const stored = {
    ...blankDraft("ENTITY"),
    name: "Report",
    description: null,
    superTypes: [{ name: "DataSet" }],
    attributes: [{ ...attribute, __typename: "AttributeDefinition" }],
    presentation: { role: "DASHBOARD", __typename: "Presentation" },
    options: { icon: "chart" },
  };
  expect(inputOf(draftOf(stored as unknown as Definition))).toEqual({
    name: "Report",
    category: "ENTITY",
    description: null,
    service: null,
    superTypes: ["DataSet"],
    entityTypes: [],
    attributes: [attribute],
    elements: [],
    presentation: { role: "DASHBOARD" },
    options: { icon: "chart" },
  });
});

test("an attribute that changes its type drops the old type's rules", () => {
  const link = { name: "parts", typeName: "array<Part>", required: true, owned: true, minCount: 1 };
  expect(retyped(link, "string")).toMatchObject({ required: true, owned: false, minCount: null });
});

test("a new row never takes a key that is in use", () => {
  expect([nextKey([]), nextKey([{ key: 4 }, { key: 1 }])]).toEqual([0, 5]);
});

test("nested value types are peeled a layer at a time", () => {
  expect(peel("map<int, array<date>>")).toEqual({
    outer: "map<>",
    key: "int",
    item: "array<date>",
  });
  expect(coreOf("array<map<string,Part>>")).toBe("Part");
});
