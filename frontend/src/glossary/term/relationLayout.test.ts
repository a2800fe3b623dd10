import { expect, test } from "vitest";
import type { TermRelationKind } from "../../gql/graphql";
import { KINDS, layOutRelations, PILL_HEIGHT } from "./relationLayout";

const lay = (kinds: TermRelationKind[], width = 800) =>
  layOutRelations(
    kinds.map((kind) => ({ kind })),
    width,
  );

test("a broader term is above, a synonym below, and narrower ones on the right", () => {
  const { centre, placed } = lay(["CLASSIFIES", "SYNONYMS", "SEE_ALSO", "IS_A"]);
  const sides = placed.map(({ relation, x, y }) => [
    relation.kind,
    Math.sign(x - centre.x),
    Math.sign(y - centre.y),
  ]);
  expect(sides).toEqual([
    ["IS_A", 0, -1],
    ["SEE_ALSO", -1, 0],
    ["CLASSIFIES", 1, 0],
    ["SYNONYMS", 0, 1],
  ]);
});

test.each([600, 1200])("at %i px, no term covers another or leaves the box", (width) => {
  const { centre, placed, pillWidth, height } = lay([...KINDS, ...KINDS], width);
  const pills = [centre, ...placed];
  expect(placed).toHaveLength(2 * KINDS.length);
  for (const a of pills) {
    expect(Math.abs(a.x - width / 2)).toBeLessThan((width - pillWidth) / 2);
    expect(Math.abs(a.y - height / 2)).toBeLessThan((height - PILL_HEIGHT) / 2);
    const near = pills.filter(
      (b) => Math.abs(a.x - b.x) < pillWidth && Math.abs(a.y - b.y) < PILL_HEIGHT,
    );
    expect(near).toEqual([a]);
  }
});

test("many of one kind are shared between the sides", () => {
  const { centre, placed } = lay(Array(10).fill("CLASSIFIES"));
  expect(placed.filter(({ x }) => x < centre.x)).toHaveLength(4);
});
