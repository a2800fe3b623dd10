import Elk from "elkjs/lib/elk-api";
import elkWorkerUrl from "elkjs/lib/elk-worker.min.js?url";
import { fromElkGraph, type Layout, type Shape, toElkGraph } from "./layout";

/** Kept between layouts, because starting ELK costs more than laying out a small graph. */
let idleEngine: ReturnType<typeof startEngine> | undefined;

function startEngine() {
  const worker = new Worker(elkWorkerUrl);
  // ELK hears only replies, and would wait for ever for a worker that failed to load.
  const failure = new Promise<never>((_resolve, reject) => {
    worker.addEventListener("error", ({ message }) => reject(message && new Error(message)));
  });
  return { elk: new Elk({ workerFactory: () => worker, algorithms: ["layered"] }), failure };
}

/** Aborting stops the worker, so a layout that nobody waits for never delays the next. */
export async function layOut(shape: Shape, signal: AbortSignal): Promise<Layout> {
  signal.throwIfAborted();
  const engine = idleEngine ?? startEngine();
  idleEngine = undefined;
  const aborted = new Promise<never>((_resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  try {
    const graph = await Promise.race([
      engine.elk.layout(toElkGraph(shape)),
      engine.failure,
      aborted,
    ]);
    idleEngine ??= engine;
    return fromElkGraph(graph);
  } finally {
    if (idleEngine !== engine) engine.elk.terminateWorker();
  }
}
