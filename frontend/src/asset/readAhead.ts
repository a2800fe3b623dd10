import { readAhead } from "../api/readAhead";
import { currentLanguage } from "../i18n/languages";
import { AssetDocument } from "./assetQuery";
import { ColumnsDocument } from "./columns/useColumns";
import type { AssetParams } from "./params";

/** Most assets open on their columns, and those that have none answer that at no cost. */
export function readOverviewAhead(id: string, params: AssetParams & { asOf?: string }) {
  const { asOf, tab = "columns" } = params;
  const variables = { id, asOf, language: currentLanguage() };
  readAhead({ query: AssetDocument, variables });
  if (tab === "columns") readAhead({ query: ColumnsDocument, variables });
}
