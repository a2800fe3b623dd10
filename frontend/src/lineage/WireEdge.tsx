import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import classes from "./Canvas.module.css";
import { type Interaction, useInteraction } from "./interaction";
import type { Point } from "./layout";

export type WireFlowEdge = Edge<{ path: string; end: Point | undefined }, "wire">;

function stateOf(id: string, { selected, lit }: Interaction) {
  if (!selected) return undefined;
  if (id === selected) return "selected";
  return lit.has(id) ? "lit" : "dimmed";
}

export function WireEdge({ id, data }: EdgeProps<WireFlowEdge>) {
  const state = stateOf(id, useInteraction());
  if (!data?.end) return null;
  return (
    <g className={classes.wire} data-state={state}>
      <BaseEdge path={data.path} interactionWidth={14} />
      <path d={`M${data.end.x} ${data.end.y} l-7 -4 v8 z`} fill="currentColor" />
    </g>
  );
}
