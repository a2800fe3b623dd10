import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { File as Sheet, SheetLanguage } from "../gql/graphql";
import { describeError } from "./describeError";
import { saveFile } from "./saveFile";
import { toastError } from "./toast";

export type ReadSheet = (language: SheetLanguage) => Promise<Sheet>;

/** Saves a sheet that the server makes, with its header in the reader's language. */
export function useSheetDownload() {
  const { t, i18n } = useTranslation();
  const [busy, setBusy] = useState(false);

  async function save(read: ReadSheet) {
    setBusy(true);
    try {
      const sheet = await read(i18n.language === "zh-CN" ? "CHINESE" : "ENGLISH");
      const bytes = Uint8Array.from(atob(sheet.base64), (character) => character.charCodeAt(0));
      saveFile(sheet.name, new Blob([bytes], { type: sheet.contentType }));
    } catch (error) {
      toastError(t("imports.export.failed"), describeError(error, t));
    } finally {
      setBusy(false);
    }
  }

  return { save, busy };
}
