import { Button } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";
import { MapPinOff, Shapes } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { Controls } from "./Controls";
import { Legend } from "./Legend";
import classes from "./map.module.css";
import { percentOf } from "./measures";
import { Shortlists } from "./Shortlists";
import { Trail } from "./Trail";
import { Treemap } from "./treemap/Treemap";
import { useMapAreas } from "./useMapAreas";
import { useMapView } from "./useMapView";
import { useZoomToSelected } from "./useZoomToSelected";

const Flow = lazy(() => import("./flow/Flow"));
const Preview = lazy(() => import("../search/preview/Preview"));

/** These have an Escape of their own. */
const KEEPS_ESCAPE = "input:not([type=radio]), textarea, [role=dialog], [role=menu]";

export function MapContent({ hasDomains }: { hasDomains: boolean }) {
  const { t } = useTranslation();
  const { measure, path, selected, goUp, zoomTo } = useMapView();
  const areas = useMapAreas(useZoomToSelected());
  const { zoomed } = areas;

  useWindowEvent("keydown", ({ key, target }) => {
    const isTaken = target instanceof Element && target.closest(KEEPS_ESCAPE);
    if (key === "Escape" && !isTaken && (selected || path.length > 0)) goUp();
  });

  const summary =
    zoomed &&
    t(`map.measures.${measure}.summary`, {
      assets: t("map.assets", { count: zoomed.assetCount }),
      percent: percentOf(zoomed, measure),
    });
  return (
    <>
      <PageHeading title={t("map.title")} note={summary ?? "\u00a0"}>
        <Controls />
      </PageHeading>
      {!hasDomains && <NoDomains />}
      <div className={classes.stage} data-measure={measure}>
        <section className={classes.board} aria-label={t("map.title")} aria-busy={areas.fetching}>
          {zoomed && zoomed.trail.length > 0 && <Trail zoomed={zoomed} />}
          <div className={classes.drawing}>
            <Drawing {...areas} />
          </div>
          <Legend zoomed={zoomed} />
        </section>
        {selected && (
          <Suspense fallback={<Loading />}>
            <Preview id={selected} className={classes.preview} onClose={() => zoomTo(path)} />
          </Suspense>
        )}
      </div>
      <Shortlists />
    </>
  );
}

function Drawing({ zoomed, error, fetching, retry }: ReturnType<typeof useMapAreas>) {
  const { t } = useTranslation();
  const { isFlow, path, zoomTo } = useMapView();
  const isLost = error?.graphQLErrors.some(({ extensions: { code } }) =>
    ["NOT_FOUND", "INVALID_VALUE"].includes(String(code)),
  );
  if ((isLost && path.length > 0) || zoomed?.assetCount === 0) {
    return (
      <EmptyState icon={MapPinOff} title={t("map.gone")} isFiltered>
        <Button variant="default" onClick={() => zoomTo([])}>
          {t("map.whole")}
        </Button>
      </EmptyState>
    );
  }
  if (error) return <ErrorState error={error} onRetry={retry} />;
  if (zoomed?.largest && !isFlow) return <Treemap zoomed={zoomed} isStale={fetching} />;
  return (
    <Suspense fallback={<Loading />}>
      {zoomed?.flows && isFlow ? <Flow zoomed={zoomed} flows={zoomed.flows} /> : <Loading />}
    </Suspense>
  );
}

function NoDomains() {
  const { t } = useTranslation();
  return (
    <p className={classes.offer}>
      <Shapes />
      <span>{t("map.noDomains")}</span>
      <Link to="/domains/rules">{t("map.offerRules")}</Link>
    </p>
  );
}
