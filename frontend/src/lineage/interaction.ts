import { createContext, use } from "react";
import type { Change, GraphNode, Side } from "./graph/graph";
import type { LineageParams } from "./params";
import type { Emphasis } from "./scene/looks";
import type { View } from "./view";

export type Interaction = Emphasis & {
  view: View;
  params: LineageParams;
  /** Changes the address, and keeps the given node still while the graph changes around it. */
  update: (change: LineageParams, anchorId?: string) => void;
  /** Changes what the graph starts from, and so forgets what hung on the old one. */
  changeView: (change: LineageParams) => void;
  select: (id: string | undefined) => void;
  /** Selects a node, follows it if it is a column, and draws it if it is hidden. */
  choose: (node: GraphNode) => void;
  canExpand: (id: string, side: Side) => boolean;
  expand: (id: string, side: Side) => void;
  unfold: (id: string) => void;
  fold: (id: string) => void;
  /** The date at which to read about something; undefined means now. */
  timeOf: (item: { change?: Change }) => string | undefined;
};

/** Selection reaches cards by context, so that React Flow's nodes change only with the layout. */
export const InteractionContext = createContext<Interaction | null>(null);

export function useInteraction(): Interaction {
  const interaction = use(InteractionContext);
  if (!interaction) throw new Error("useInteraction needs a LineagePage above it");
  return interaction;
}
