import { Button } from "@mantine/core";
import { Unlink } from "lucide-react";
import { useTranslation } from "react-i18next";
import { EmptyState } from "../ui/States";
import { useInteraction } from "./interaction";
import { useCanChange } from "./panels/useCanChange";

export function NoLineage() {
  const { t } = useTranslation();
  const { view, params, update, changeView } = useInteraction();
  const canChange = useCanChange();

  if (view.direction !== "both") {
    return (
      <EmptyState icon={Unlink} title={t(`lineage.nothing.${view.direction}`)} isFiltered>
        <Button variant="default" onClick={() => changeView({ direction: undefined })}>
          {t("lineage.lookBothWays")}
        </Button>
      </EmptyState>
    );
  }
  const isOfColumn = view.startsAtColumn && view.offered.tables;
  const mayHaveJobs = view.offersJobs && !view.showsJobs;
  const title = (isOfColumn && "columns") || (mayHaveJobs && "withoutJobs") || "atAll";
  return (
    <EmptyState icon={Unlink} title={t(`lineage.nothing.${title}`)} text={t("lineage.nothingHint")}>
      {canChange && !params.editing && (
        <Button onClick={() => update({ editing: "on" })}>{t("lineage.edit.start")}</Button>
      )}
      {isOfColumn && (
        <Button variant="default" onClick={() => changeView({ level: "tables" })}>
          {t("lineage.showTables")}
        </Button>
      )}
      {mayHaveJobs && (
        <Button variant="default" onClick={() => changeView({ jobs: "shown" })}>
          {t("lineage.showJobs")}
        </Button>
      )}
    </EmptyState>
  );
}
