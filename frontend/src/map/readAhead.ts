import { readAhead } from "../api/readAhead";
import { currentLanguage } from "../i18n/languages";
import { MapOutsetDocument } from "./outset";
import type { MapParams } from "./params";
import { areasRequest } from "./useMapAreas";
import { viewOf } from "./useMapView";

/** The areas are asked for on the guess that the catalog has domains, which the outset will tell. */
export function readMapAhead(params: MapParams) {
  const view = viewOf(params, "domain", currentLanguage());
  const isPlaceUnknown = view.selected !== undefined && view.path.length === 0;
  if (!isPlaceUnknown) readAhead(areasRequest(view));
  readAhead({ query: MapOutsetDocument, variables: {} });
}
