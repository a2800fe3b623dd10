import { Loader, NativeSelect, SegmentedControl, Switch } from "@mantine/core";
import { useTranslation } from "react-i18next";
import classes from "./LineagePage.module.css";
import { DEPTHS, DIRECTIONS, LEVELS, type LineageParams } from "./params";
import type { View } from "./view";

type Props = { view: View; busy: boolean; onChange: (change: LineageParams) => void };

export function Toolbar({ view, busy, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <div className={classes.toolbar}>
      {view.offersLevels && (
        <SegmentedControl
          aria-label={t("lineage.level")}
          data={LEVELS.map((value) => ({ value, label: t(`lineage.levels.${value}`) }))}
          value={view.level}
          onChange={(level) => onChange({ level, selected: undefined })}
        />
      )}
      <NativeSelect
        aria-label={t("lineage.depth")}
        data={DEPTHS.map((value) => ({
          value,
          label: t("lineage.steps", { count: Number(value) }),
        }))}
        value={view.depth}
        onChange={({ currentTarget }) => onChange({ depth: DEPTHS[currentTarget.selectedIndex] })}
      />
      {view.offersJobs && (
        <Switch
          classNames={{ root: classes.control, label: classes.controlLabel }}
          label={t("lineage.jobs")}
          checked={view.showsJobs}
          onChange={() => onChange({ jobs: view.showsJobs ? undefined : "shown" })}
        />
      )}
      <SegmentedControl
        aria-label={t("lineage.direction")}
        data={DIRECTIONS.map((value) => ({ value, label: t(`lineage.${value}`) }))}
        value={view.direction}
        onChange={(direction) => onChange({ direction })}
      />
      {busy && <Loader size={16} role="status" aria-label={t("states.loading")} />}
    </div>
  );
}
