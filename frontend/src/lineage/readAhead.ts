import { readAhead } from "../api/readAhead";
import { AssetDocument } from "../asset/assetQuery";
import { currentLanguage } from "../i18n/languages";
import { lineageRequest } from "./graph/readGraph";
import type { LineageParams } from "./params";
import { requestsFor, resolveView } from "./view";

/** What to ask depends on what kind of asset it is, so that is read first. */
export async function readLineageAhead(id: string, params: LineageParams & { asOf?: string }) {
  const { asOf, tag } = params;
  const variables = { id, asOf, language: currentLanguage() };
  const asset = (await readAhead({ query: AssetDocument, variables }))?.entity;
  if (!asset) return;
  for (const request of requestsFor(resolveView(asset, params), params)) {
    readAhead(lineageRequest(request, tag !== undefined, asOf));
  }
}
