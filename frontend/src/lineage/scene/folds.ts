import { farEnd, indexLinks, SIDES, type Side } from "../graph/graph";

/** A fan of more than this folds, and then only the first few of it stay. */
const WIDE = 10;
const KEPT = 6;

export type Fan = { id: string; ownerId: string; side: Side; memberIds: string[] };

type Link = { from: string; to: string };
type LinksOf = (id: string, side: Side) => Link[];

type FoldWishes = {
  /** What must be drawn, wherever it lies. */
  pinned: string[];
  /** The ids of the folds that are drawn in full. */
  spread: string[];
  /** The higher it is, the sooner something is kept. */
  weightOf: (id: string) => number;
};

const foldId = (ownerId: string, side: Side) => `${side}-of-${ownerId}`;

/**
 * Everything in the order of its distance from the roots, with the step that reached it.
 * Each way is walked by itself first, so that a node counts to the side on which it lies.
 */
function walk(ids: string[], rootIds: string[], linksOf: LinksOf) {
  const steps = new Map<string, { from: string; side: Side } | undefined>();
  const spreadFrom = (starts: Iterable<string>, sides: readonly Side[]) => {
    const reached = new Set(starts);
    for (const id of reached) {
      if (!steps.has(id)) steps.set(id, undefined);
      for (const side of sides) {
        for (const link of linksOf(id, side)) {
          const next = farEnd(link, side);
          if (!steps.has(next)) steps.set(next, { from: id, side });
          reached.add(next);
        }
      }
    }
  };
  for (const id of rootIds) steps.set(id, undefined);
  for (const side of SIDES) spreadFrom(rootIds, [side]);
  spreadFrom(steps.keys(), SIDES);
  for (const id of ids) if (!steps.has(id)) spreadFrom([id], SIDES);
  return steps;
}

/** Chooses what is drawn. What lies only behind a folded node is left out with it. */
export function foldFans(ids: string[], links: Link[], rootIds: string[], wishes: FoldWishes) {
  const linksOf = indexLinks(links);
  const steps = walk(ids, rootIds, linksOf);
  const pinned = new Set(wishes.pinned);
  for (const id of pinned) pinned.add(steps.get(id)?.from ?? id);

  const drawn = new Set([...steps].filter(([, step]) => !step).map(([id]) => id));
  const folded = new Set<string>();
  const fans: Fan[] = [];
  const open = (ownerId: string, side: Side) => {
    const fresh = [...new Set(linksOf(ownerId, side).map((link) => farEnd(link, side)))].filter(
      (id) => !drawn.has(id) && !folded.has(id),
    );
    const id = foldId(ownerId, side);
    const folds = fresh.length > WIDE && !wishes.spread.includes(id);
    if (folds) fresh.sort((one, other) => wishes.weightOf(other) - wishes.weightOf(one));
    const memberIds = folds ? fresh.slice(KEPT).filter((it) => !pinned.has(it)) : [];
    for (const it of memberIds) folded.add(it);
    if (memberIds.length > 0) fans.push({ id, ownerId, side, memberIds });
    const kept = fresh.filter((it) => !folded.has(it));
    for (const it of kept) drawn.add(it);
    return kept;
  };

  const starts = [...drawn];
  for (const side of SIDES) {
    const queue = [...starts];
    for (const id of queue) queue.push(...open(id, side));
  }
  for (const id of drawn) for (const side of SIDES) open(id, side);
  return { drawn, fans };
}
