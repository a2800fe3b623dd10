import { useTranslation } from "react-i18next";
import { type Area, areaName, isCertified } from "./areas";
import { tallyOf } from "./measures";
import { useMapView } from "./useMapView";

/** An area in words, under the grouping and the measure on show. */
export function useWording() {
  const { t } = useTranslation();
  const { by, measure } = useMapView();
  const name = (area: Area) => areaName(area, by, t);

  function measured(area: Area) {
    const { met, total, of } = tallyOf(area, measure);
    if (area.isAsset && of === "assets") {
      return t(`map.measures.${measure}.${met > 0 ? "met" : "unmet"}`);
    }
    const tally = t(`map.tally.${of}`, { met, count: total });
    return t(`map.measures.${measure}.tally`, { tally });
  }

  const spoken = (area: Area) =>
    [name(area), isCertified(area) && t("lifecycle.CERTIFIED"), measured(area)]
      .filter(Boolean)
      .join(", ");

  return { name, measured, spoken };
}
