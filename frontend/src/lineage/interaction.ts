import { createContext, use } from "react";
import type { CanvasActions } from "./canvas/actions";
import type { Change } from "./graph/graph";
import type { LineageParams } from "./params";
import type { View } from "./view";

export type Interaction = CanvasActions & {
  view: View;
  params: LineageParams;
  /** Changes the address, and keeps the given node still while the graph changes around it. */
  update: (change: LineageParams, anchorId?: string) => void;
  /** Changes what the graph starts from, and so forgets what hung on the old one. */
  changeView: (change: LineageParams) => void;
  /** The date at which to read about something; undefined means now. */
  timeOf: (item: { change?: Change }) => string | undefined;
};

export const InteractionContext = createContext<Interaction | null>(null);

export function useInteraction(): Interaction {
  const interaction = use(InteractionContext);
  if (!interaction) throw new Error("useInteraction needs a LineagePage above it");
  return interaction;
}
