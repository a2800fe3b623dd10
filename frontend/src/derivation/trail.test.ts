import { expect, test } from "vitest";
import { readTrail } from "./trail";

/** Each letter is a column, and `feeds` gives the letters that fill it. */
async function follow(feeds: Record<string, string>, limit: number) {
  const { hops, origins, unread } = await readTrail({ id: "a" }, limit, async (id) =>
    id in feeds ? [{ sources: [...(feeds[id] ?? "")].map((source) => ({ id: source })) }] : [],
  );
  return {
    hops: hops.map(({ column, distance }) => column.id + distance),
    origins: origins.map(({ id }) => id),
    unread,
  };
}

test("a column on two paths, or in a cycle, has one hop", async () => {
  expect(await follow({ a: "abc", b: "d", c: "d", d: "az" }, 20)).toEqual({
    hops: ["a0", "b1", "c1", "d2"],
    origins: ["z"],
    unread: 0,
  });
});

test("a wide fan stops at the limit, and counts what is left", async () => {
  expect(await follow({ a: "bcd", b: "e", c: "z", d: "z", e: "z" }, 2)).toEqual({
    hops: ["a0", "b1"],
    origins: [],
    unread: 3,
  });
});

test("a count is a hop with no sources, and not itself a source", async () => {
  expect(await follow({ a: "b", b: "" }, 20)).toEqual({
    hops: ["a0", "b1"],
    origins: [],
    unread: 0,
  });
});
