import Elk from "elkjs/lib/elk-api";
import elkWorkerUrl from "elkjs/lib/elk-worker.min.js?url";
import { fromElkGraph, toElkGraph } from "./elk";
import LayeredWorker from "./layered.worker?worker";
import type { Layout, Shape } from "./shape";

/** Beyond either of these, a plainer layout at once beats a tidy one in seconds. */
const MOST_FOR_ELK = { boxes: 100, wires: 250 };

type Engine = { worker: Worker; run: (shape: Shape) => Promise<Layout> };

const STARTERS = {
  elk(): Engine {
    const worker = new Worker(elkWorkerUrl);
    const elk = new Elk({ workerFactory: () => worker, algorithms: ["layered"] });
    return { worker, run: async (shape) => fromElkGraph(await elk.layout(toElkGraph(shape))) };
  },
  layered(): Engine {
    const worker = new LayeredWorker();
    const run = (shape: Shape) =>
      new Promise<Layout>((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(shape);
      });
    return { worker, run };
  },
};

/** Kept between layouts, because starting a worker costs more than laying out a small graph. */
const idle = new Map<keyof typeof STARTERS, Engine>();

/** Aborting stops the worker, so a layout that nobody waits for never delays the next. */
export async function layOut(shape: Shape, signal: AbortSignal): Promise<Layout> {
  signal.throwIfAborted();
  const isBig = shape.boxes.length > MOST_FOR_ELK.boxes || shape.wires.length > MOST_FOR_ELK.wires;
  const kind = isBig ? "layered" : "elk";
  const engine = idle.get(kind) ?? STARTERS[kind]();
  idle.delete(kind);
  const stopped = new Promise<never>((_resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    // A worker that failed to load never replies.
    engine.worker.onerror = ({ message }) => reject(message && new Error(message));
  });
  try {
    const layout = await Promise.race([engine.run(shape), stopped]);
    if (!idle.has(kind)) idle.set(kind, engine);
    return layout;
  } finally {
    if (idle.get(kind) !== engine) engine.worker.terminate();
  }
}
