import { ActionIcon } from "@mantine/core";
import { useReactFlow, useViewportStore } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { SIDES } from "../graph/graph";
import { INDIRECT_DASHES, WIRE_STYLES } from "../scene/looks";
import type { Drawing } from "../useDrawing";
import { useCanvasActions } from "./actions";
import { TroubleBadge } from "./Badges";
import classes from "./Canvas.module.css";
import { showsColumns } from "./places";
import { useCanvasSize } from "./useCamera";
import { showingAll } from "./viewport";

export function StatusBar({ drawing, isSketched }: { drawing: Drawing; isSketched: boolean }) {
  const { t } = useTranslation();
  const { cards, folds, layout } = drawing;
  const { zoomIn, zoomOut, setViewport } = useReactFlow();
  const size = useCanvasSize();
  const percent = useViewportStore((state) => Math.round(state.transform[2] * 100));
  const cuts = cards
    .flatMap(({ node, rows }) => [node, ...rows])
    .flatMap(({ hidden }) => SIDES.filter((side) => hidden[side] > 0)).length;
  const { lit } = useCanvasActions();
  const hint = showsColumns(drawing) && lit.size === 0 ? "followHint" : "keys";
  const folded = folds.reduce((sum, { count }) => sum + count, 0);
  const status = [
    t("lineage.drawn", { count: cards.length }),
    folded > 0 && t("lineage.folded", { count: folded }),
    cuts > 0 && t("lineage.cuts", { count: cuts }),
    cuts + folded === 0 && t("lineage.uncut"),
  ];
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
      <Legend hasIndirect={[...drawing.graph.edges.values()].some((it) => it.isIndirect)} />
      <TroubleLegend cards={cards} />
      <span role="status">{status.filter(Boolean).join(" · ")}</span>
      <span className={classes.keys}>{t(`lineage.${isSketched ? "sketched" : hint}`)}</span>
    </div>
  );
}

function TroubleLegend({ cards }: Pick<Drawing, "cards">) {
  const { t } = useTranslation();
  return (["failing", "downstream"] as const)
    .filter((trouble) => cards.some(({ node }) => node.trouble === trouble))
    .map((trouble) => (
      <span key={trouble} className={classes.legend}>
        <TroubleBadge trouble={trouble} />
        {t(`lineage.troubles.${trouble}.meaning`)}
      </span>
    ));
}

const LEGEND_STYLES = {
  ...WIRE_STYLES,
  direct: WIRE_STYLES.plain,
  indirect: { ...WIRE_STYLES.plain, dashes: INDIRECT_DASHES },
};

function Legend({ hasIndirect }: { hasIndirect: boolean }) {
  const { t } = useTranslation();
  const { lit, tags, params } = useCanvasActions();
  const looks = [
    ...(lit.size > 0 && tags.size === 0 ? (["lit"] as const) : []),
    ...(hasIndirect ? (["direct", "indirect"] as const) : []),
    ...(tags.size > 0 ? (["carried", "blocked"] as const) : []),
    ...(params.since ? (["added", "removed"] as const) : []),
  ];
  return looks.map((look) => {
    const { token, width, dashes } = LEGEND_STYLES[look];
    return (
      <span key={look} className={classes.legend}>
        <svg width={24} height={4} aria-hidden="true">
          <path
            d="M0 2h24"
            stroke={`var(--${token})`}
            strokeWidth={width}
            strokeDasharray={dashes}
          />
        </svg>
        {t(`lineage.looks.${look}`)}
      </span>
    );
  });
}
