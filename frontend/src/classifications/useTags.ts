import { useMemo } from "react";
import { familyOf } from "../types/hierarchy";
import { useTypes } from "../types/useTypes";

export function useTags() {
  const { types: tags, ...rest } = useTypes("CLASSIFICATION");
  return { tags, ...rest };
}

/** A tag with its subtypes, whose holders hold it too. Empty without a name. */
export function useTagFamily(name: string | undefined): Set<string> {
  const { tags } = useTags();
  return useMemo(() => (name ? familyOf(name, tags ?? []) : new Set<string>()), [name, tags]);
}
