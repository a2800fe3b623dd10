import type { TermRelationKind } from "../../gql/graphql";

export const PILL_HEIGHT = 48;
const ROW_HEIGHT = 64;
/** From the centre to a term above or below it. */
const REACH = 104;
const MARGIN = 12;

type Look = {
  /** The relation that the wire is labelled with. An inverse is drawn as its opposite, inward. */
  label: TermRelationKind;
  stroke: "arrow" | "dashed" | "double";
};

export const LOOKS = {
  IS_A: { label: "IS_A", stroke: "arrow" },
  REPLACED_BY: { label: "REPLACED_BY", stroke: "arrow" },
  PREFERRED_TERMS: { label: "PREFERRED_TERMS", stroke: "arrow" },
  SYNONYMS: { label: "SYNONYMS", stroke: "double" },
  SEE_ALSO: { label: "SEE_ALSO", stroke: "dashed" },
  ANTONYMS: { label: "ANTONYMS", stroke: "dashed" },
  TRANSLATED_TERMS: { label: "TRANSLATED_TERMS", stroke: "arrow" },
  VALID_VALUES_FOR: { label: "VALID_VALUES_FOR", stroke: "arrow" },
  CLASSIFIES: { label: "IS_A", stroke: "arrow" },
  REPLACEMENT_TERMS: { label: "REPLACED_BY", stroke: "arrow" },
  PREFERRED_TO_TERMS: { label: "PREFERRED_TERMS", stroke: "arrow" },
  TRANSLATION_TERMS: { label: "TRANSLATED_TERMS", stroke: "arrow" },
  VALID_VALUES: { label: "VALID_VALUES_FOR", stroke: "arrow" },
} as const satisfies Record<TermRelationKind, Look>;

export const KINDS = Object.keys(LOOKS) as TermRelationKind[];

export const isInward = (kind: TermRelationKind) => LOOKS[kind].label !== kind;

type Point = { x: number; y: number };

export type Placed<Relation> = Point & {
  relation: Relation;
  /** An SVG path from the centre's edge to this term's. */
  wire: string;
  label: Point;
};

/** A broader term goes above and a synonym below. Of the rest, what points here is on the right. */
function sidesOf<Relation extends { kind: TermRelationKind }>(relations: Relation[]) {
  const sorted = relations.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const top = sorted.find(({ kind }) => kind === "IS_A");
  const bottom = sorted.find(({ kind }) => kind === "SYNONYMS");
  const rest = sorted.filter((it) => it !== top && it !== bottom);
  const outward = rest.filter(({ kind }) => !isInward(kind)).length;
  // Neither side may be more than two longer than the other.
  const half = rest.length / 2;
  const split = Math.min(Math.max(outward, Math.ceil(half - 1)), Math.floor(half + 1));
  return { top, bottom, left: rest.slice(0, split), right: rest.slice(split) };
}

/** Places a term's relations around it, in a box of the given width. Points are centres. */
export function layOutRelations<Relation extends { kind: TermRelationKind }>(
  relations: Relation[],
  width: number,
) {
  const { top, bottom, left, right } = sidesOf(relations);
  const pillWidth = Math.min(168, Math.floor(width * 0.22));
  const fan = ((Math.max(left.length, right.length, 1) - 1) * ROW_HEIGHT) / 2;
  const room = (stacked: unknown) => Math.max(fan, stacked ? REACH : 0) + PILL_HEIGHT / 2 + MARGIN;
  const centre = { x: width / 2, y: room(top) };
  const span = Math.min(width / 2 - pillWidth / 2 - 2 * MARGIN, 340);

  const beside = (list: Relation[], sign: number) =>
    list.map((relation, row): Placed<Relation> => {
      const x = centre.x + sign * span;
      const y = centre.y + (row - (list.length - 1) / 2) * ROW_HEIGHT;
      const from = centre.x + sign * (pillWidth / 2 + 6);
      const to = x - (sign * pillWidth) / 2;
      const bend = from + (to - from) * 0.3;
      const wire = `M${from} ${centre.y}C${bend} ${centre.y} ${bend} ${y} ${from + (to - from) * 0.6} ${y}H${to}`;
      return { relation, x, y, wire, label: { x: from + (to - from) * 0.62, y } };
    });
  const stacked = (relation: Relation | undefined, sign: number): Placed<Relation>[] => {
    if (!relation) return [];
    const { x } = centre;
    const y = centre.y + sign * REACH;
    const wire = `M${x} ${centre.y + sign * (PILL_HEIGHT / 2 + 6)}V${y - (sign * PILL_HEIGHT) / 2}`;
    return [{ relation, x, y, wire, label: { x, y: (y + centre.y) / 2 } }];
  };

  return {
    centre,
    pillWidth,
    height: room(top) + room(bottom),
    placed: [...stacked(top, -1), ...beside(left, -1), ...beside(right, 1), ...stacked(bottom, 1)],
  };
}
