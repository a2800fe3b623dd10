import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { type Lane, lanesOf } from "../scene/lanes";
import type { Drawing } from "../useDrawing";
import classes from "./Canvas.module.css";
import { useCanvasSize, useViewport } from "./useCamera";

/** A heading that does not fit is left out. */
const LEAST_WIDTH = 96;
const HEIGHT = 36;

/** Says over each layer how far it is, and stays at the top while the graph moves under it. */
export function Lanes({ drawing }: { drawing: Drawing }) {
  const { t } = useTranslation();
  const lanes = useMemo(() => lanesOf(drawing, drawing.layout), [drawing]);
  const { x, y, zoom } = useViewport();
  const size = useCanvasSize();

  function heading({ side, nearest, farthest }: Lane) {
    if (!side) return t("lineage.lanes.root");
    const steps = nearest === farthest ? nearest : `${nearest}–${farthest}`;
    return t(`lineage.lanes.${side}`, { steps, count: farthest });
  }

  const shown = lanes
    .map((lane) => ({ lane, left: x + lane.x * zoom, width: lane.width * zoom }))
    .filter(({ left, width }) => width >= LEAST_WIDTH && left + width > 0 && left < size.width);
  if (shown.length === 0) return null;
  return (
    <div className={classes.lanes} style={{ top: Math.max(0, y - HEIGHT) }} aria-hidden>
      {shown.map(({ lane, left, width }) => (
        <span key={lane.x} style={{ left, width }} data-root={!lane.side || undefined}>
          {heading(lane)}
        </span>
      ))}
    </div>
  );
}
