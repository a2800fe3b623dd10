import { ActionIcon } from "@mantine/core";
import { Maximize, Minus, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./map.module.css";
import { STEPS } from "./measures";
import { pathOf, type ZoomedArea } from "./useMapAreas";
import { useMapView } from "./useMapView";

export function Legend({ zoomed }: { zoomed: ZoomedArea | undefined }) {
  const { t } = useTranslation();
  const { measure, isFlow, path, selected, zoomTo } = useMapView();
  const steps = STEPS[measure];
  const hint = measure === "freshness" ? t("map.zoomHint") : t("map.hint");
  const isZoomed = path.length > 0;
  const largest = zoomed?.areas.nodes.find(({ isAsset }) => !isAsset);
  const inward = zoomed && largest ? [...pathOf(zoomed), largest.id] : undefined;
  const zooms = [
    { label: t("map.up"), Icon: Minus, to: isZoomed ? path.slice(0, -1) : undefined },
    { label: t("map.down"), Icon: Plus, to: inward },
    { label: t("map.whole"), Icon: Maximize, to: isZoomed ? [] : undefined },
  ];
  return (
    <div className={classes.legend}>
      <ul aria-label={t("map.legend")}>
        <li>
          <strong>{t(`map.measures.${measure}.legend`)}</strong>
        </li>
        {steps.map((least, step) => {
          const most = (steps[step + 1] ?? 101) - 1;
          return (
            <li key={least}>
              <i className={classes.shade} data-step={step} />
              {least === most ? `${least}%` : `${least}–${most}%`}
            </li>
          );
        })}
      </ul>
      {!selected && <p>{isFlow ? t("map.flow.hint") : hint}</p>}
      <div>
        {zooms.map(({ label, Icon, to }) => (
          <ActionIcon
            key={label}
            variant="default"
            size={28}
            aria-label={label}
            title={label}
            disabled={!to}
            onClick={() => to && zoomTo(to)}
          >
            <Icon size={14} />
          </ActionIcon>
        ))}
      </div>
    </div>
  );
}
