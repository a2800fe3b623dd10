import { ActionIcon } from "@mantine/core";
import { useReactFlow, useViewportStore } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./Canvas.module.css";
import { useInteraction } from "./interaction";
import { useCanvasSize } from "./useCamera";
import type { Drawing } from "./useDrawing";
import { showingAll } from "./viewport";

export function StatusBar({ drawing: { graph, cards, layout } }: { drawing: Drawing }) {
  const { t } = useTranslation();
  const { zoomIn, zoomOut, setViewport } = useReactFlow();
  const { selected } = useInteraction();
  const size = useCanvasSize();
  const percent = useViewportStore((state) => Math.round(state.transform[2] * 100));
  const cuts = [...graph.nodes.values()]
    .flatMap(({ hidden }) => Object.values(hidden))
    .filter((count) => count > 0).length;
  return (
    <div className={classes.statusBar}>
      <div className={classes.zoom}>
        <ActionIcon aria-label={t("lineage.zoomOut")} onClick={() => zoomOut()}>
          <Minus size={14} />
        </ActionIcon>
        <span>{percent}%</span>
        <ActionIcon aria-label={t("lineage.zoomIn")} onClick={() => zoomIn()}>
          <Plus size={14} />
        </ActionIcon>
        <ActionIcon
          aria-label={t("lineage.fit")}
          onClick={() => setViewport(showingAll(layout.bounds, size))}
        >
          <Maximize size={14} />
        </ActionIcon>
      </div>
      {selected && <span className={classes.legend}>{t("lineage.followedPath")}</span>}
      <span role="status">
        {t("lineage.drawn", { count: cards.length })} ·{" "}
        {cuts > 0 ? t("lineage.cuts", { count: cuts }) : t("lineage.uncut")}
      </span>
      {!selected && <span className={classes.keys}>{t("lineage.keys")}</span>}
    </div>
  );
}
