import { createContext, use } from "react";

/** The one header, row or fold that Tab stops at. Arrows lead to the others. */
export const TabStopContext = createContext<string | undefined>(undefined);

export function useTabIndex(...placeIds: string[]) {
  return placeIds.includes(use(TabStopContext) ?? "") ? 0 : -1;
}
