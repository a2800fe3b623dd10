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

type Kind = keyof typeof STARTERS;

function start(kind: Kind) {
  const engine = STARTERS[kind]();
  // A worker that failed to load never replies.
  const failure = new Promise<never>((_resolve, reject) => {
    engine.worker.onerror = ({ message }) => reject(message && new Error(message));
  });
  // The failure is reported by the layout that meets it.
  failure.catch(() => undefined);
  return { ...engine, failure };
}

/** Kept between layouts, because starting a worker costs more than laying out a small graph. */
const idle = new Map<Kind, ReturnType<typeof start>>();

/** Starts the worker that will likely be needed, while the graph is still on its way. */
export function warmUp(expectsBig: boolean) {
  const kind = expectsBig ? "layered" : "elk";
  if (!idle.has(kind)) idle.set(kind, start(kind));
}

/** Aborting stops the worker, so a layout that nobody waits for never delays the next. */
export async function layOut(shape: Shape, signal: AbortSignal): Promise<Layout> {
  signal.throwIfAborted();
  const isBig = shape.boxes.length > MOST_FOR_ELK.boxes || shape.wires.length > MOST_FOR_ELK.wires;
  const kind = isBig ? "layered" : "elk";
  const engine = idle.get(kind) ?? start(kind);
  idle.delete(kind);
  const aborted = new Promise<never>((_resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  try {
    const layout = await Promise.race([engine.run(shape), engine.failure, aborted]);
    if (!idle.has(kind)) idle.set(kind, engine);
    return layout;
  } finally {
    if (idle.get(kind) !== engine) engine.worker.terminate();
  }
}
