import { layOutInLayers } from "./layered";
import type { Shape } from "./shape";

addEventListener("message", ({ data }: MessageEvent<Shape>) => postMessage(layOutInLayers(data)));
