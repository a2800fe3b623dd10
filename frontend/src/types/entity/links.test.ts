import { expect, test } from "vitest";
import { changedLinks, countOrphans } from "./links";

const DEFINITIONS = [
  { name: "db", many: false, owns: false },
  { name: "columns", many: true, owns: true },
];

const links = (byName: Record<string, string[]>) =>
  new Map(Object.entries(byName).map(([name, ids]) => [name, ids.map((id) => ({ id }))]));

const BEFORE = links({ db: ["old"], columns: ["a", "b"] });

test("a single link is replaced, and a list only added to and taken from", () => {
  expect(changedLinks(DEFINITIONS, BEFORE, links({ db: ["new"], columns: ["b", "c"] }))).toEqual([
    { name: "db", mode: "REPLACE", to: [{ id: "new" }] },
    { name: "columns", mode: "REMOVE", to: [{ id: "a" }] },
    { name: "columns", mode: "ADD", to: [{ id: "c" }] },
  ]);
  expect(changedLinks(DEFINITIONS, BEFORE, BEFORE)).toEqual([]);
});

test("only what is owned is counted as deleted", () => {
  expect(countOrphans(DEFINITIONS, BEFORE, links({ db: [], columns: ["b"] }))).toBe(1);
});
