import { expect, test } from "vitest";
import { inTreeOrder, outlineOf } from "./outline";

const ITEMS = [
  { id: "mail", label: "Email", parentId: "contact" },
  { id: "pii", label: "PII" },
  { id: "contact", label: "Contact", parentId: "pii" },
  { id: "orphan", label: "Orphan", parentId: "gone" },
];

const listed = (text?: string) =>
  inTreeOrder(outlineOf(ITEMS, text)).map(({ item, depth }) => `${depth} ${item.id}`);

test("children follow their parent, and one whose parent is missing goes to the top", () => {
  expect(listed()).toEqual(["0 pii", "1 contact", "2 mail", "0 orphan"]);
});

test("a filter keeps what lies above its matches", () => {
  expect(listed(" EMA")).toEqual(["0 pii", "1 contact", "2 mail"]);
  expect(listed("nothing")).toEqual([]);
});
