import { Button, Loader, NativeSelect, SegmentedControl, Switch } from "@mantine/core";
import { History, Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../../session/useAbilities";
import { useInteraction } from "../interaction";
import { useCanChange } from "../panels/useCanChange";
import { DEPTHS, DIRECTIONS, LEVELS } from "../params";
import type { Drawing } from "../useDrawing";
import { ExportMenu } from "./ExportMenu";
import { Find } from "./Find";
import { TagOverlay } from "./TagOverlay";
import classes from "./Toolbar.module.css";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

export function Toolbar({ drawing, busy }: { drawing: Drawing | undefined; busy: boolean }) {
  const { t } = useTranslation();
  const { view, params, update, changeView } = useInteraction();
  const canChange = useCanChange();
  const { canExport } = useAbilities();
  const levels = LEVELS.filter((level) => view.offered[level]);

  function toggleComparison() {
    const until = params.asOf ? Date.parse(params.asOf) : Date.now();
    const since = params.since ? undefined : new Date(until - WEEK_MS).toISOString();
    update({ since, editing: undefined, selected: undefined });
  }

  return (
    <div className={classes.toolbar}>
      <Find graph={drawing?.graph} />
      {levels.length > 1 && (
        <SegmentedControl
          aria-label={t("lineage.level")}
          data={levels.map((value) => ({ value, label: t(`lineage.levels.${value}`) }))}
          value={view.level}
          onChange={(level) => changeView({ level, selected: undefined })}
        />
      )}
      {view.offersJobs && (
        <Switch
          classNames={{ root: classes.control, label: classes.controlLabel }}
          label={t("lineage.jobs")}
          checked={view.showsJobs}
          onChange={() => changeView({ jobs: view.showsJobs ? undefined : "shown" })}
        />
      )}
      <SegmentedControl
        aria-label={t("lineage.direction")}
        data={DIRECTIONS.map((value) => ({ value, label: t(`lineage.${value}`) }))}
        value={view.direction}
        onChange={(direction) => changeView({ direction })}
      />
      <NativeSelect
        aria-label={t("lineage.depth")}
        data={DEPTHS.map((value) => ({
          value,
          label:
            value === "all" ? t("lineage.allSteps") : t("lineage.steps", { count: Number(value) }),
        }))}
        value={view.depth}
        onChange={({ currentTarget }) => changeView({ depth: DEPTHS[currentTarget.selectedIndex] })}
      />
      <TagOverlay graph={drawing?.graph} />
      <div className={classes.tasks}>
        {busy && (
          <Loader
            className={classes.busy}
            size={16}
            role="status"
            aria-label={t("states.loading")}
          />
        )}
        <Button
          variant={params.since ? "light" : "default"}
          leftSection={<History />}
          aria-pressed={Boolean(params.since)}
          onClick={toggleComparison}
        >
          {t("lineage.compare.action")}
        </Button>
        {canChange && (
          <Button
            variant={params.editing ? "light" : "default"}
            leftSection={<Pencil />}
            aria-pressed={Boolean(params.editing)}
            aria-label={t("lineage.edit.action")}
            onClick={() => update({ editing: params.editing ? undefined : "on", since: undefined })}
          >
            {t("actions.edit")}
          </Button>
        )}
        {canExport && <ExportMenu drawing={drawing} />}
      </div>
    </div>
  );
}
