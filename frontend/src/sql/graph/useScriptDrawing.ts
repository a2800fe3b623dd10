import { useEffect, useRef, useState } from "react";
import { layOut } from "../../lineage/layout/layOut";
import type { Layout } from "../../lineage/layout/shape";
import { shapeOf } from "../../lineage/scene/boxes";
import { composeScene } from "../../lineage/scene/scene";
import type { Drawing } from "../../lineage/useDrawing";
import type { ScriptGraph } from "./scriptGraph";

/** Beside an editor there is little room, and seeing all of a script matters more than large type. */
const LEAST_ZOOM = 0.7;

/** Whether each table that was folded or unfolded by hand is open. */
export type Unfolded = ReadonlyMap<string, boolean>;

function sceneOf(graph: ScriptGraph, unfolded: Unfolded) {
  const cards = [...graph.nodes.values()].filter(({ holder }) => !holder).map(({ id }) => id);
  return composeScene(graph, {
    pinned: cards,
    open: cards.filter((id) => unfolded.get(id) ?? graph.fillings.has(id)),
    closed: cards.filter((id) => unfolded.get(id) === false),
  });
}

/** Lays out a script's graph. The last drawing stays until the next is ready. */
export function useScriptDrawing(graph: ScriptGraph, unfolded: Unfolded) {
  const last = useRef<{ key: string; layout: Layout }>(undefined);
  const [outcome, setOutcome] = useState<{ drawing?: Drawing; failure?: { error: unknown } }>({});
  useEffect(() => {
    const task = new AbortController();
    async function draw() {
      const scene = sceneOf(graph, unfolded);
      const shape = shapeOf(scene);
      const key = JSON.stringify(shape);
      const layout =
        last.current?.key === key ? last.current.layout : await layOut(shape, task.signal);
      last.current = { key, layout };
      return { drawing: { ...scene, layout, subject: "script", leastZoom: LEAST_ZOOM } };
    }
    draw()
      .catch((error: unknown) => ({ failure: { error } }))
      .then((next) => task.signal.aborted || setOutcome(next));
    return () => task.abort();
  }, [graph, unfolded]);
  return outcome;
}
