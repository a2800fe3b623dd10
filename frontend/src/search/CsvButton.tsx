import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { type ReadSheet, useSheetDownload } from "../ui/useSheetDownload";

/** Saves the hits of all pages, under headings in the reader's language. */
export function CsvButton({ read, disabled }: { read: ReadSheet; disabled?: boolean }) {
  const { t } = useTranslation();
  const { save, busy } = useSheetDownload();
  if (!useAbilities().canExport) return null;

  return (
    <Button
      variant="default"
      leftSection={<Download />}
      loading={busy}
      disabled={disabled}
      onClick={() => save(read)}
    >
      {t("search.csv")}
    </Button>
  );
}
