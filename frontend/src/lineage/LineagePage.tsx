import { Button } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ReactFlowProvider } from "@xyflow/react";
import { Unlink } from "lucide-react";
import { useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useAsset } from "../asset/assetQuery";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { Canvas } from "./Canvas";
import { Details } from "./Details";
import { pathThrough } from "./graph";
import { type Interaction, InteractionContext } from "./interaction";
import classes from "./LineagePage.module.css";
import type { LineageParams } from "./params";
import { Toolbar } from "./Toolbar";
import { useDrawing } from "./useDrawing";
import { requestsFor, resolveView, type View } from "./view";

export function LineagePage() {
  const { t } = useTranslation();
  const params = useSearch({ from: "/shell/asset/$id/lineage" });
  const navigate = useNavigate({ from: "/asset/$id/lineage" });
  const view = resolveView(useAsset(), params);
  const { drawing, failure, busy, retry } = useDrawing(requestsFor(view, params));
  const lastExpanded = useRef<string>(undefined);

  const update = (change: LineageParams, replace = false) =>
    navigate({ search: (old) => ({ ...old, ...change }), replace, resetScroll: false });

  function changeView(change: LineageParams) {
    lastExpanded.current = undefined;
    // Expansions hang on the old view's nodes, and would float loose in the new one.
    update({ ...change, upstream: undefined, downstream: undefined });
  }

  const { selected } = params;
  const lit = useMemo(
    () => (drawing ? pathThrough(drawing.graph, selected) : new Set<string>()),
    [drawing, selected],
  );
  const interaction: Interaction = {
    rootId: view.rootId,
    selected: lit.size > 0 ? selected : undefined,
    lit,
    select: (id) => update({ selected: id }, true),
    canExpand: (id, side) => !params[side]?.includes(id),
    expand(id, side) {
      lastExpanded.current = id;
      update({ [side]: [...(params[side] ?? []), id] });
    },
  };
  useHotkeys([["Escape", () => interaction.select(undefined), { preventDefault: false }]]);

  function content() {
    if (failure) {
      const title = t(`lineage.failed.${failure.step}`);
      return <ErrorState title={title} error={failure.error} onRetry={retry} />;
    }
    if (!drawing || (busy && drawing.graph.edges.size === 0)) return <Loading />;
    if (drawing.graph.edges.size === 0) return <NoLineage view={view} onChange={changeView} />;
    return (
      <ReactFlowProvider>
        <Canvas drawing={drawing} lastExpanded={lastExpanded} />
      </ReactFlowProvider>
    );
  }

  return (
    <InteractionContext value={interaction}>
      <div className={classes.page}>
        <section className={classes.graph} aria-label={t("lineage.graph")} aria-busy={busy}>
          <Toolbar view={view} busy={busy} onChange={changeView} />
          {content()}
        </section>
        {drawing && interaction.selected && (
          <Details key={interaction.selected} graph={drawing.graph} id={interaction.selected} />
        )}
      </div>
    </InteractionContext>
  );
}

function NoLineage({ view, onChange }: { view: View; onChange: (change: LineageParams) => void }) {
  const { t } = useTranslation();
  const narrowed = (title: string, action: string, change: LineageParams) => (
    <EmptyState icon={Unlink} title={title} isFiltered>
      <Button variant="default" onClick={() => onChange(change)}>
        {action}
      </Button>
    </EmptyState>
  );
  if (view.direction !== "both") {
    const title = t(`lineage.nothing.${view.direction}`);
    return narrowed(title, t("lineage.lookBothWays"), { direction: undefined });
  }
  if (view.level === "columns" && view.offersLevels) {
    return narrowed(t("lineage.nothing.columns"), t("lineage.showTables"), { level: "tables" });
  }
  if (view.offersJobs && !view.showsJobs) {
    return narrowed(t("lineage.nothing.withoutJobs"), t("lineage.showJobs"), { jobs: "shown" });
  }
  return (
    <EmptyState icon={Unlink} title={t("lineage.nothing.atAll")} text={t("lineage.nothingHint")} />
  );
}
