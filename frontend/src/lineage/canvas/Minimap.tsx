import { useReactFlow } from "@xyflow/react";
import { type PointerEvent, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { outlineOf } from "../layout/shape";
import type { Drawing } from "../useDrawing";
import classes from "./Canvas.module.css";
import { useCanvasSize, useViewport } from "./useCamera";
import { sightOf } from "./viewport";

const SIZE = { width: 160, height: 96 };
const PADDING = 8;
/** A small graph is not blown up beyond this. */
const LARGEST_SCALE = 0.14;
/** A graph that fits this much worse one way than the other is stretched, or it would be a line. */
const LOPSIDED = 3;

/** React Flow's own would know only the cards that are in sight. */
export function Minimap({ drawing: { cards, layout } }: { drawing: Drawing }) {
  const { t } = useTranslation();
  const { setCenter } = useReactFlow();
  const viewport = useViewport();
  const sight = sightOf(viewport, useCanvasSize());
  const outlines = useMemo(() => {
    const roots = cards.filter(({ isRoot }) => isRoot);
    return {
      all: outlineOf([...layout.boxes.values()]),
      roots: outlineOf(roots.flatMap(({ id }) => layout.boxes.get(id) ?? [])),
    };
  }, [cards, layout]);

  const { width, height } = layout.bounds;
  const across = Math.min(LARGEST_SCALE, (SIZE.width - 2 * PADDING) / width);
  const down = Math.min(LARGEST_SCALE, (SIZE.height - 2 * PADDING) / height);
  const isLopsided = Math.max(across / down, down / across) > LOPSIDED;
  const even = Math.min(across, down);
  const scale = isLopsided ? { x: across, y: down } : { x: even, y: even };
  const left = (SIZE.width - width * scale.x) / 2;
  const top = (SIZE.height - height * scale.y) / 2;

  function steer({ currentTarget, buttons, pointerId, clientX, clientY }: PointerEvent) {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { x, y } = currentTarget.getBoundingClientRect();
    setCenter((clientX - x - left) / scale.x, (clientY - y - top) / scale.y, {
      zoom: viewport.zoom,
    });
  }

  return (
    <svg
      className={classes.minimap}
      {...SIZE}
      role="img"
      aria-label={t("lineage.minimap")}
      onPointerDown={steer}
      onPointerMove={steer}
    >
      <g transform={`translate(${left} ${top}) scale(${scale.x} ${scale.y})`}>
        <path d={outlines.all} fill="var(--edge)" opacity={0.6} />
        <path d={outlines.roots} fill="var(--accent)" stroke="var(--accent)" />
        <path
          d={outlineOf([sight])}
          fill="var(--accent)"
          fillOpacity={0.08}
          stroke="var(--muted)"
        />
      </g>
    </svg>
  );
}
