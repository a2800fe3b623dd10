import { Button, Menu } from "@mantine/core";
import { ChevronDown, Download, FileSpreadsheet, Upload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import type { Destination } from "./upload";
import { FORMATS, useExport } from "./useExport";

const ImportDialog = lazy(() => import("./ImportDialog"));

type Props = {
  /** A glossary, a table, or whatever holds tables. */
  id: string;
  label: string;
  /** Given, a sheet can also be brought back. */
  into: Destination | undefined;
};

export function SheetMenu({ id, label, into }: Props) {
  const { t } = useTranslation();
  const { download, busy } = useExport();
  const [isImporting, setIsImporting] = useState(false);
  const formats = useAbilities().canExport ? FORMATS : [];
  if (formats.length === 0 && !into) return null;
  return (
    <>
      <Menu>
        <Menu.Target>
          <Button
            variant="default"
            loading={busy}
            leftSection={<FileSpreadsheet />}
            rightSection={<ChevronDown size={14} />}
          >
            {label}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {formats.map((format) => (
            <Menu.Item key={format} leftSection={<Download />} onClick={() => download(id, format)}>
              {t(`imports.export.${format}`)}
            </Menu.Item>
          ))}
          {into && (
            <Menu.Item leftSection={<Upload />} onClick={() => setIsImporting(true)}>
              {t("imports.bringBack")}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {isImporting && (
        <Suspense>
          <ImportDialog into={into} onClose={() => setIsImporting(false)} />
        </Suspense>
      )}
    </>
  );
}
