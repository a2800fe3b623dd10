import { useNavigate, useSearch } from "@tanstack/react-router";
import { changed } from "./filters";
import type { SearchParams } from "./params";

/** The search in the address, and the ways to change it. */
export function useSearchView() {
  const params = useSearch({ from: "/shell/search" });
  const navigate = useNavigate();
  const show = (search: SearchParams, replace = false) =>
    navigate({ to: "/search", search, replace });
  return {
    params,
    show,
    change: (changes: SearchParams, replace = false) => show(changed(params, changes), replace),
    /** Looking from hit to hit is one step in the history. */
    preview: (selected: string | undefined) =>
      navigate({
        to: "/search",
        search: { ...params, selected },
        replace: Boolean(params.selected && selected),
        resetScroll: false,
      }),
  };
}
