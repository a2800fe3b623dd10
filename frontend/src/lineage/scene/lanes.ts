import { isJob } from "../../entity/roles";
import { farEnd, indexLinks, SIDES, type Side } from "../graph/graph";
import type { Layout } from "../layout/shape";
import type { Scene } from "./scene";

/** A layer of the layout, with how far its cards are from the root. The root's has no side. */
export type Lane = { x: number; width: number; side?: Side; nearest: number; farthest: number };

type Distance = { side?: Side; steps: number };

function distancesOf({ cards, wires }: Scene, counts: (id: string) => boolean) {
  const owners = new Map(cards.flatMap(({ id, rows }) => rows.map((row) => [row.id, id])));
  const linksOf = indexLinks(
    wires.map(({ from, to }) => ({ from: owners.get(from) ?? from, to: owners.get(to) ?? to })),
  );
  const roots = cards.filter(({ isRoot }) => isRoot).map(({ id }) => id);
  const distances = new Map<string, Distance>(roots.map((id) => [id, { steps: 0 }]));
  for (const side of SIDES) {
    const reached = new Map(roots.map((id) => [id, 0]));
    for (const [id, steps] of reached) {
      if (!distances.has(id)) distances.set(id, { side, steps });
      for (const next of linksOf(id, side).map((link) => farEnd(link, side))) {
        if (!reached.has(next)) reached.set(next, steps + Number(counts(next)));
      }
    }
  }
  return distances;
}

/** The layers that can be given a true heading: those whose cards all lie on one side. */
export function lanesOf(scene: Scene, layout: Layout): Lane[] {
  const jobs = new Set(scene.cards.filter(({ node }) => isJob(node.role)).map(({ id }) => id));
  // Among tables, a job is the step and not a stop.
  const counts = (id: string) => jobs.size === scene.cards.length || !jobs.has(id);
  const layers = new Map<number, { width: number; distances: Distance[] }>();
  for (const [id, distance] of distancesOf(scene, counts)) {
    const box = layout.boxes.get(id);
    if (!box || (distance.side && !counts(id))) continue;
    const layer = layers.get(box.x) ?? { width: box.width, distances: [] };
    layers.set(box.x, layer);
    layer.distances.push(distance);
  }
  return [...layers].flatMap(([x, { width, distances }]) => {
    const sides = new Set(distances.map(({ side }) => side));
    if (sides.has(undefined)) return { x, width, nearest: 0, farthest: 0 };
    if (sides.size > 1) return [];
    const steps = distances.map((it) => it.steps);
    const [side] = sides;
    return { x, width, side, nearest: Math.min(...steps), farthest: Math.max(...steps) };
  });
}
