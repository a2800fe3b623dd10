import { ActionIcon, Button } from "@mantine/core";
import { Route, Tag, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Graph, Path } from "../graph/graph";
import { holdersOf, holdingOf } from "../graph/spread";
import { useInteraction } from "../interaction";
import { useCanChange } from "../panels/useCanChange";
import classes from "./Toolbar.module.css";

/** Says what the graph's colours are about, and offers to end it. */
export function Notices({ graph, reach }: { graph: Graph; reach: Path["reach"] }) {
  const { t } = useTranslation();
  const { params, view, tags, update, changeView } = useInteraction();
  const canBlock = useCanChange("TAG");
  const followed = graph.nodes.get(params.follow ?? "");
  const lacksColumns =
    view.level === "columns" &&
    ![...graph.edges.values()].some(({ from }) => graph.nodes.get(from)?.holder);
  const holders = params.tag ? holdersOf(graph, tags) : [];
  // A column's tag travels along the lines of columns, which a graph of tables does not draw.
  const isInColumns =
    view.level === "tables" &&
    view.offered.columns &&
    holders.length > 0 &&
    holders.every((it) => holdingOf(it, tags) === "columns");
  return (
    <>
      {lacksColumns && (
        <p className={classes.notice} role="status">
          {t("lineage.nothing.columns")}
        </p>
      )}
      {followed && (
        <div className={classes.notice}>
          <Route />
          <span role="status">{t("lineage.following", { name: followed.name, ...reach })}</span>
          <End
            label={t("lineage.stopFollowing")}
            onClick={() => update({ follow: undefined, selected: undefined }, followed.holder?.id)}
          />
        </div>
      )}
      {params.tag && (
        <div className={classes.notice} data-tag>
          <Tag />
          <span role="status">
            {holders.length > 0
              ? t(isInColumns ? "lineage.columnHolders" : "lineage.holders", {
                  name: params.tag,
                  count: holders.length,
                })
              : t("lineage.noHolders", { name: params.tag })}
            {canBlock && holders.length > 0 && !isInColumns && ` · ${t("lineage.blockHint")}`}
          </span>
          {isInColumns && (
            <Button
              variant="default"
              flex="none"
              h={24}
              onClick={() => changeView({ level: "columns", selected: undefined })}
            >
              {t("lineage.showSpread")}
            </Button>
          )}
          <End label={t("lineage.endOverlay")} onClick={() => update({ tag: undefined })} />
        </div>
      )}
    </>
  );
}

function End({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <ActionIcon size={24} color="var(--hue)" aria-label={label} title={label} onClick={onClick}>
      <X size={14} />
    </ActionIcon>
  );
}
