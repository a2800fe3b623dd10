import { useEffect, useMemo, useRef, useState } from "react";
import { onRefresh } from "../api/refresh";
import { type Graph, pathThrough } from "./graph/graph";
import { type Answers, type Plan, readGraph } from "./graph/readGraph";
import { layOut, warmUp } from "./layout/layOut";
import type { Layout } from "./layout/shape";
import { shapeOf } from "./scene/boxes";
import { composeScene, type Scene, type SceneWishes } from "./scene/scene";

const LIKELY_BIG_DEPTH = 5;

export type Drawing = Scene & {
  layout: Layout;
  /** Changes when the graph is another one, rather than the same with more or less of it. */
  subject: string;
  /** How small it may be drawn at first, if not the size at which it is easily read. */
  leastZoom?: number;
};

type Wishes = Omit<SceneWishes, "favoured"> & { follow?: string };
type Failure = { step: "fetch" | "layout"; error: unknown };
type Outcome = { key?: string; drawing?: Drawing; failure?: Failure };
type Memory = { answers: Answers; shapeKey?: string; layout?: Layout };

async function draw(key: string, memory: Memory, signal: AbortSignal): Promise<Outcome> {
  const [plan, { follow, ...wishes }]: [Plan, Wishes] = JSON.parse(key);
  let graph: Graph | undefined;
  try {
    if (!memory.layout)
      warmUp(plan.requests.some(({ depth, ofColumns }) => !ofColumns && depth > LIKELY_BIG_DEPTH));
    graph = await readGraph(plan, memory.answers);
    const scene = composeScene(graph, { ...wishes, favoured: pathThrough(graph, follow).ids });
    const shape = shapeOf(scene);
    const shapeKey = JSON.stringify(shape);
    const layout = (memory.shapeKey === shapeKey && memory.layout) || (await layOut(shape, signal));
    Object.assign(memory, { shapeKey, layout });
    const subject = JSON.stringify([plan.level, plan.requests[0]]);
    return { key, drawing: { ...scene, layout, subject } };
  } catch (error) {
    return { key, failure: { step: graph ? "layout" : "fetch", error } };
  }
}

/** Fetches, shapes and lays out a graph. The last drawing stays until the next is ready. */
export function useDrawing(plan: Plan, wishes: Wishes) {
  const memory = useRef<Memory>({ answers: new Map() });
  const [outcome, setOutcome] = useState<Outcome>({});
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([plan, wishes]);
  const task = useMemo(() => ({ key, attempt }), [key, attempt]);

  useEffect(() => {
    let latest = new AbortController();
    async function redraw(isRefresh: boolean) {
      latest.abort();
      latest = new AbortController();
      const { signal } = latest;
      if (isRefresh) memory.current.answers = new Map();
      const next = await draw(task.key, memory.current, signal);
      if (signal.aborted) return;
      // Nobody asked for a refresh, so its failure must not take the graph away.
      setOutcome((now) => (isRefresh && next.failure && now.key === next.key ? now : next));
    }
    redraw(false);
    const stopListening = onRefresh(() => redraw(true));
    return () => {
      stopListening();
      latest.abort();
    };
  }, [task]);

  const busy = outcome.key !== key;
  return {
    drawing: outcome.drawing,
    failure: busy ? undefined : outcome.failure,
    busy,
    retry() {
      setOutcome({});
      setAttempt(attempt + 1);
    },
  };
}
