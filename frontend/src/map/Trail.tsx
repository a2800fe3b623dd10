import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { ASSET_ROLES } from "../entity/roles";
import type { SearchParams } from "../search/params";
import { Breadcrumb } from "../ui/Breadcrumb";
import { type Area, NONE } from "./areas";
import classes from "./map.module.css";
import { pathOf, type ZoomedArea } from "./useMapAreas";
import { useMapView } from "./useMapView";
import { useWording } from "./useWording";

/** The search that finds a group's assets. No filter says "has no domain". */
function searchFor(trail: Area[]): SearchParams | undefined {
  if (trail.some(({ id }) => id === NONE)) return undefined;
  const search: SearchParams = { role: ASSET_ROLES };
  for (const { id, entity } of trail) {
    if (entity?.role === "DOMAIN") search.domain = [id];
    else if (entity?.role === "LAYER") search.layer = [id];
    else search.within = [id];
  }
  return search;
}

/** The way back out of the area that is zoomed into. */
export function Trail({ zoomed }: { zoomed: ZoomedArea }) {
  const { t } = useTranslation();
  const { searchWith } = useMapView();
  const { name } = useWording();
  const search = searchFor(zoomed.trail);
  return (
    <div className={classes.trail}>
      <Breadcrumb>
        {[t("map.everything"), ...zoomed.trail.map(name)].map((label, depth) => {
          const at = pathOf(zoomed).slice(0, depth);
          return (
            <Link
              key={at.join("/")}
              to="/"
              search={searchWith({ at, selected: undefined })}
              activeOptions={{ exact: true }}
            >
              {label}
            </Link>
          );
        })}
      </Breadcrumb>
      {search && (
        <Link to="/search" search={search}>
          {t("map.searchHere")}
        </Link>
      )}
    </div>
  );
}
