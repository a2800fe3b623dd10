import { createContext, use } from "react";
import type { GraphNode, Side } from "../graph/graph";
import type { LineageParams } from "../params";
import type { Emphasis } from "../scene/looks";

/** What a canvas needs of the page that shows it. */
export type CanvasActions = Emphasis & {
  params: Pick<LineageParams, "since">;
  select: (id: string | undefined) => void;
  /** Selects a node, follows it if it is a column, and draws it if it is hidden. */
  choose: (node: GraphNode) => void;
  canExpand: (id: string, side: Side) => boolean;
  expand: (id: string, side: Side) => void;
  unfold: (id: string) => void;
  fold: (id: string) => void;
};

/** Selection reaches cards by context, so that React Flow's nodes change only with the layout. */
export const CanvasContext = createContext<CanvasActions | null>(null);

export function useCanvasActions(): CanvasActions {
  const actions = use(CanvasContext);
  if (!actions) throw new Error("useCanvasActions needs a CanvasContext above it");
  return actions;
}
