import { useNavigate, useSearch } from "@tanstack/react-router";
import { createContext, use } from "react";
import { useLanguage } from "../i18n/useLanguage";
import { API_GROUPINGS, type Located } from "./areas";
import { measureFilter } from "./measures";
import type { Grouping, MapParams } from "./params";

/** The grouping for an address that names none. It depends on what the catalog has. */
export const UsualGrouping = createContext<Grouping>("domain");

export function viewOf(params: MapParams, usual: Grouping, language: string) {
  const { by = usual, colour: measure = "documented", at: path = [], selected, find } = params;
  return {
    by,
    measure,
    path,
    selected,
    find,
    isFlow: params.view === "flow",
    /** What every query of the map takes. */
    variables: { by: API_GROUPINGS[by], measures: [measureFilter(measure)], language },
  };
}

export type MapView = ReturnType<typeof viewOf>;

/** What the address says to show, and the ways to change it. */
export function useMapView() {
  const params = useSearch({ from: "/shell/" });
  const navigate = useNavigate();
  const view = viewOf(params, use(UsualGrouping), useLanguage());
  const { by, path, selected } = view;

  const searchWith = (changes: MapParams): MapParams => ({ ...params, by, ...changes });
  const change = (changes: MapParams, replace = false) =>
    navigate({ to: "/", search: searchWith(changes), replace, resetScroll: false });
  const zoomTo = (at: string[]) => change({ at, selected: undefined });

  return {
    ...view,
    searchWith,
    change,
    zoomTo,
    choose: ({ area, within }: Located) =>
      area.isAsset ? change({ at: within, selected: area.id }) : zoomTo([...within, area.id]),
    goUp: () => zoomTo(selected ? path : path.slice(0, -1)),
  };
}
