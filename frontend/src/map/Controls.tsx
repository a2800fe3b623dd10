import { SegmentedControl } from "@mantine/core";
import { LayoutDashboard, Workflow } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./map.module.css";
import { GROUPINGS, MEASURES } from "./params";
import { useMapView } from "./useMapView";

const VIEWS = [
  { value: "map", Icon: LayoutDashboard },
  { value: "flow", Icon: Workflow },
] as const;

export function Controls() {
  const { t } = useTranslation();
  const { by, measure, isFlow, change } = useMapView();
  return (
    <>
      <SegmentedControl
        aria-label={t("map.view")}
        data={VIEWS.map(({ value, Icon }) => ({
          value,
          label: (
            <span className={classes.view}>
              <Icon size={14} />
              {t(`map.views.${value}`)}
            </span>
          ),
        }))}
        value={isFlow ? "flow" : "map"}
        onChange={(view) => change({ view: view === "flow" ? view : undefined })}
      />
      <div className={classes.control}>
        <span aria-hidden>{t("map.group")}</span>
        <SegmentedControl
          aria-label={t("map.group")}
          data={GROUPINGS.map((value) => ({ value, label: t(`map.groupings.${value}`) }))}
          value={by}
          onChange={(by) => change({ by, at: undefined })}
        />
      </div>
      <div className={classes.control}>
        <span aria-hidden>{t("map.colour")}</span>
        <SegmentedControl
          aria-label={t("map.colour")}
          data={MEASURES.map((value) => ({ value, label: t(`map.measures.${value}.name`) }))}
          value={measure}
          onChange={(colour) => change({ colour })}
        />
      </div>
    </>
  );
}
