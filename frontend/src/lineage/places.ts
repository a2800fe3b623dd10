import { HEADER_HEIGHT, ROW_HEIGHT } from "./cards";
import { farEnd, indexLinks } from "./graph";
import type { Rect } from "./layout";
import type { Drawing } from "./useDrawing";

/** Where each card's header and each row is drawn, and on which card. */
export type Places = Map<string, Rect & { cardId: string }>;

export function placesOf({ cards, layout }: Drawing): Places {
  const places: Places = new Map();
  for (const { entity, rows } of cards) {
    const box = layout.boxes.get(entity.id);
    if (!box) continue;
    const onCard = { ...box, cardId: entity.id };
    places.set(entity.id, { ...onCard, height: Math.min(box.height, HEADER_HEIGHT) });
    for (const [row, { id }] of rows.entries()) {
      places.set(id, {
        ...onCard,
        y: box.y + HEADER_HEIGHT + row * ROW_HEIGHT,
        height: ROW_HEIGHT,
      });
    }
  }
  return places;
}

/** Where an arrow key leads: along an edge sideways, and within the same layer up and down. */
export function stepFrom(id: string, key: string, { graph }: Drawing, places: Places) {
  const here = places.get(id);
  if (!here) return undefined;

  let candidates: string[] = [];
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const side = key === "ArrowLeft" ? "upstream" : "downstream";
    candidates = indexLinks(graph.edges.values())(id, side).map((edge) => farEnd(edge, side));
  } else if (key === "ArrowUp" || key === "ArrowDown") {
    const sign = key === "ArrowUp" ? -1 : 1;
    candidates = [...graph.nodes.keys()].filter((other) => {
      const there = places.get(other);
      return there && Math.abs(there.x - here.x) < here.width && sign * (there.y - here.y) > 0;
    });
  }
  const distance = (other: string) => Math.abs((places.get(other)?.y ?? 0) - here.y);
  return candidates.filter((other) => other !== id).sort((a, b) => distance(a) - distance(b))[0];
}
