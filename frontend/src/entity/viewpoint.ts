import { createContext, use } from "react";
import { useAbilities } from "../session/useAbilities";

/** A page may show the past, or something deleted. Neither can be changed. */
export const Viewpoint = createContext<{ asOf?: string; isDeleted?: boolean }>({});

export const useAsOf = () => use(Viewpoint).asOf;

export function useEditable(): boolean {
  const { asOf, isDeleted } = use(Viewpoint);
  return useAbilities().canEdit && !asOf && !isDeleted;
}
