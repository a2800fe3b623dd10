import { readAhead } from "../api/readAhead";
import { currentLanguage } from "../i18n/languages";
import type { SearchParams } from "./params";
import { hitsRequest } from "./results/useSearchResults";

export function readHitsAhead(params: SearchParams) {
  readAhead(hitsRequest(params, currentLanguage()));
}
