import { useTranslation } from "react-i18next";
import outline from "../../browse/browse.module.css";
import { FilterInput } from "../../ui/FilterInput";
import { useMapView } from "../useMapView";
import { Found } from "./Found";
import { MapTree } from "./MapTree";

export function Sidebar() {
  const { t } = useTranslation();
  const { by, measure, find, change } = useMapView();
  return (
    <>
      <FilterInput
        label={t("map.tree.find")}
        value={find}
        onChange={(text) => change({ find: text }, true)}
      />
      {find ? (
        <Found text={find} />
      ) : (
        <>
          <div className={outline.captions}>
            <span>{t(`map.groupings.${by}`)}</span>
            <span>{t(`map.measures.${measure}.caption`)}</span>
          </div>
          <MapTree key={by} />
        </>
      )}
    </>
  );
}
