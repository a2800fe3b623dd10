import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Database, PackageOpen, Upload } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PREFIX } from "../address/catalogPrefix";
import { useAbilities } from "../session/useAbilities";
import { CopyButton } from "../ui/CopyButton";
import { EmptyState } from "../ui/States";
import classes from "./EmptyCatalog.module.css";

const IMPORT_COMMAND = "gazetteer import FILE.zip";

/** The ways to fill a catalog. */
export default function EmptyCatalog({ title }: { title: string }) {
  const { t } = useTranslation();
  const { canIngest, canAdminister } = useAbilities();
  if (!canIngest)
    return <EmptyState icon={PackageOpen} title={title} text={t("search.emptyAsk")} />;
  return (
    <EmptyState icon={PackageOpen} title={title} text={t("search.emptyHint")}>
      {canAdminister && (
        <Button component={Link} to="/sources/new" leftSection={<Database />}>
          {t("search.emptyConnect")}
        </Button>
      )}
      <Button
        component={Link}
        to="/import"
        variant={canAdminister ? "default" : undefined}
        leftSection={<Upload />}
      >
        {t("search.emptyImport")}
      </Button>
      <Button component={Link} to="/types" variant="default">
        {t("search.emptyCreate")}
      </Button>
      <p className={classes.hint}>{t("search.emptySettings", { url: location.origin + PREFIX })}</p>
      <div className={classes.command}>
        <code>{IMPORT_COMMAND}</code>
        <CopyButton text={IMPORT_COMMAND} label={t("copy.command")} />
      </div>
    </EmptyState>
  );
}
