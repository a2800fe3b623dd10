import { read } from "../api/send";
import { graphql } from "../gql";
import type { SheetFormat } from "../gql/graphql";
import { useSheetDownload } from "../ui/useSheetDownload";

export const FORMATS: SheetFormat[] = ["XLSX", "CSV"];

const SheetDocument = graphql(`
  query Sheet($id: ID!, $format: SheetFormat!, $language: SheetLanguage!) {
    sheet(id: $id, format: $format, language: $language) { name contentType base64 }
  }
`);

/** Saves a glossary or a data dictionary. */
export function useExport() {
  const { save, busy } = useSheetDownload();
  const download = (id: string, format: SheetFormat) =>
    save(async (language) => (await read(SheetDocument, { id, format, language })).sheet);
  return { download, busy };
}
