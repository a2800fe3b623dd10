import { createContext, use } from "react";
import type { Side } from "./graph";

export type Interaction = {
  rootId: string;
  selected: string | undefined;
  /** The nodes and edges on the path through the selection. */
  lit: Set<string>;
  select: (id: string | undefined) => void;
  canExpand: (id: string, side: Side) => boolean;
  expand: (id: string, side: Side) => void;
};

/** Selection reaches cards by context, so that React Flow's nodes change only with the layout. */
export const InteractionContext = createContext<Interaction | null>(null);

export function useInteraction(): Interaction {
  const interaction = use(InteractionContext);
  if (!interaction) throw new Error("useInteraction needs a LineagePage above it");
  return interaction;
}
