import type { Change, Graph } from "../graph/graph";
import { type Crossing, crossingOf } from "../graph/spread";
import type { SceneWire } from "./scene";

export type Emphasis = {
  selected: string | undefined;
  /** The nodes and edges on the followed path. */
  lit: Set<string>;
  /** The overlaid tag with its subtypes. Empty without an overlay. */
  tags: Set<string>;
};

export type WireLook = Crossing | Change | "lit" | "plain" | "dimmed";

/** From the faintest to the one that nothing may be painted over. */
export const WIRE_LOOKS: WireLook[] = [
  "dimmed",
  "plain",
  "lit",
  "carried",
  "added",
  "removed",
  "blocked",
];

/** Colours are named as the theme's tokens. No two meanings differ by hue alone. */
export const WIRE_STYLES: Record<WireLook, { token: string; width: number; dashes?: string }> = {
  dimmed: { token: "edge", width: 0.5 },
  plain: { token: "edge", width: 1 },
  lit: { token: "lit", width: 2 },
  carried: { token: "tag", width: 2, dashes: "7 3" },
  blocked: { token: "danger", width: 1.5, dashes: "2 4" },
  added: { token: "accent", width: 2.5 },
  removed: { token: "danger", width: 2, dashes: "6 5" },
};

export const INDIRECT_DASHES = "4 4";

export const isIndirect = ({ edgeIds }: SceneWire, { edges }: Graph) =>
  edgeIds.every((id) => edges.get(id)?.isIndirect);

export function lookOf(wire: SceneWire, graph: Graph, { lit, tags }: Emphasis): WireLook {
  const edges = wire.edgeIds.flatMap((id) => graph.edges.get(id) ?? []);
  const crossings = tags.size > 0 ? edges.map((edge) => crossingOf(graph, edge, tags)) : [];
  if (crossings.includes("blocked")) return "blocked";
  if (crossings.includes("carried")) return "carried";
  if (edges[0]?.change) return edges[0].change;
  if (tags.size > 0) return "dimmed";
  if (lit.size === 0) return "plain";
  return edges.some(({ id }) => lit.has(id)) ? "lit" : "dimmed";
}

/** Of the edges that a wire stands for, the one that a click on it is most likely about. */
export function edgeBehind(wire: SceneWire, graph: Graph, { lit, tags }: Emphasis) {
  const edges = wire.edgeIds.flatMap((id) => graph.edges.get(id) ?? []);
  const crossed = edges.find((edge) => crossingOf(graph, edge, tags));
  return (crossed ?? edges.find(({ id }) => lit.has(id)) ?? edges[0])?.id;
}
