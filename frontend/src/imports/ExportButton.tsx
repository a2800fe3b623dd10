import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";

const ExportDialog = lazy(() => import("../integrations/ExportDialog"));

/** Exports the catalog, for those who may. */
export function ExportButton() {
  const { t } = useTranslation();
  const [isOpen, setIsOpen] = useState(false);
  if (!useAbilities().canExport) return null;
  return (
    <>
      <Button variant="default" leftSection={<Download />} onClick={() => setIsOpen(true)}>
        {t("imports.exportArchive")}
      </Button>
      <Suspense>{isOpen && <ExportDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
