import { expect, test } from "vitest";
import { BLANK, changeBetween } from "./groupDraft";

const SALES = { ...BLANK, name: "Sales", description: "Money in." };

test("a new group is named within its kind", () => {
  expect(
    changeBetween(BLANK, { ...BLANK, name: " ODS ", position: 1 }, "layer").attributes,
  ).toEqual({
    name: "ODS",
    qualifiedName: "ODS@layers",
    position: 1,
  });
});

test("an edit sends only what differs, and leaves a qualified name of someone's own", () => {
  expect(changeBetween(SALES, { ...SALES, name: "Selling" })).toEqual({
    attributes: { name: "Selling" },
    links: [],
    translations: [],
  });
});
