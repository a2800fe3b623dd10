import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { File as Sheet, SheetLanguage } from "../gql/graphql";
import { useAbilities } from "../session/useAbilities";
import { describeError } from "../ui/describeError";
import { saveFile } from "../ui/saveFile";
import { toastError } from "../ui/toast";

/** Saves the hits of all pages, under headings in the reader's language. */
export function CsvButton({ read }: { read: (language: SheetLanguage) => Promise<Sheet> }) {
  const { t, i18n } = useTranslation();
  const [busy, setBusy] = useState(false);
  if (!useAbilities().canExport) return null;

  async function download() {
    setBusy(true);
    try {
      const sheet = await read(i18n.language === "zh-CN" ? "CHINESE" : "ENGLISH");
      const bytes = Uint8Array.from(atob(sheet.base64), (character) => character.charCodeAt(0));
      saveFile(sheet.name, new Blob([bytes], { type: sheet.contentType }));
    } catch (error) {
      toastError(t("search.csvFailed"), describeError(error, t));
    } finally {
      setBusy(false);
    }
  }

  return (
    <Button variant="default" leftSection={<Download />} loading={busy} onClick={download}>
      {t("search.csv")}
    </Button>
  );
}
