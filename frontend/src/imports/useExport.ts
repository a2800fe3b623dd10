import { useState } from "react";
import { useTranslation } from "react-i18next";
import { read } from "../api/send";
import { graphql } from "../gql";
import type { SheetFormat } from "../gql/graphql";
import { describeError } from "../ui/describeError";
import { saveFile } from "../ui/saveFile";
import { toastError } from "../ui/toast";

export const FORMATS: SheetFormat[] = ["XLSX", "CSV"];

const SheetDocument = graphql(`
  query Sheet($id: ID!, $format: SheetFormat!, $language: SheetLanguage!) {
    sheet(id: $id, format: $format, language: $language) { name contentType base64 }
  }
`);

/** Saves a glossary or a data dictionary, with its header in the reader's language. */
export function useExport() {
  const { t, i18n } = useTranslation();
  const [busy, setBusy] = useState(false);

  async function download(id: string, format: SheetFormat) {
    setBusy(true);
    try {
      const language = i18n.language === "zh-CN" ? "CHINESE" : "ENGLISH";
      const { sheet } = await read(SheetDocument, { id, format, language });
      const bytes = Uint8Array.from(atob(sheet.base64), (character) => character.charCodeAt(0));
      saveFile(sheet.name, new Blob([bytes], { type: sheet.contentType }));
    } catch (error) {
      toastError(t("imports.export.failed"), describeError(error, t));
    } finally {
      setBusy(false);
    }
  }

  return { download, busy };
}
