import { useComputedColorScheme } from "@mantine/core";
import { useEffect, useMemo, useRef } from "react";
import { holdingOf } from "../graph/spread";
import { themeColour } from "../picture/themeColour";
import { lookOf, WIRE_LOOKS, WIRE_STYLES } from "../scene/looks";
import type { Drawing } from "../useDrawing";
import { useCanvasActions } from "./actions";
import classes from "./Canvas.module.css";
import { useCanvasSize, useViewport } from "./useCamera";

const LEAST_PIXELS = 2;
/** More lines than this get fainter, or together they would paint over everything. */
const LINES_AT_FULL_INK = 400;

/** A graph too big to read, painted as plain boxes and lines with no element for each. */
export function Sketch({ drawing: { graph, cards, wires, layout } }: { drawing: Drawing }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { selected, lit, tags } = useCanvasActions();
  const { x, y, zoom } = useViewport();
  const { width, height } = useCanvasSize();
  const scheme = useComputedColorScheme();

  const paints = useMemo(() => {
    const looks = wires.map((wire) => lookOf(wire, graph, { selected, lit, tags }));
    const lines = WIRE_LOOKS.map((look) => ({
      look,
      routes: wires.flatMap(({ id }, at) => (looks[at] === look ? [layout.routes.get(id)] : [])),
    }));
    const boxes = cards.map(({ id, node, isRoot }) => {
      const marks = {
        accent: isRoot || node.change === "added",
        danger: node.change === "removed" || node.trouble === "failing",
        tag: holdingOf(node, tags) !== undefined,
        lit: lit.has(id),
      };
      const token = Object.entries(marks).find(([, applies]) => applies)?.[0] ?? "muted";
      return { token, box: layout.boxes.get(id) };
    });
    return { lines, boxes };
  }, [graph, cards, wires, layout, selected, lit, tags]);

  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const colour = themeColour();
    context.reset();
    context.setTransform(zoom, 0, 0, zoom, x, y);
    context.lineWidth = 1 / zoom;
    for (const { look, routes } of paints.lines) {
      context.strokeStyle = colour(WIRE_STYLES[look].token);
      context.globalAlpha = Math.min(
        look === "dimmed" ? 0.1 : 0.6,
        LINES_AT_FULL_INK / routes.length,
      );
      for (const route of routes) {
        context.beginPath();
        for (const point of route ?? []) context.lineTo(point.x, point.y);
        context.stroke();
      }
    }
    context.globalAlpha = 1;
    const least = LEAST_PIXELS / zoom;
    for (const { token, box } of paints.boxes) {
      context.fillStyle = colour(token);
      if (box) context.fillRect(box.x, box.y, Math.max(least, box.width), box.height);
    }
  }, [paints, x, y, zoom, width, height, scheme]);

  return <canvas ref={canvas} className={classes.sketch} width={width} height={height} />;
}
