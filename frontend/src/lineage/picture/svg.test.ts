import type { TFunction } from "i18next";
import { expect, test } from "vitest";
import { fan, graphOf } from "../graph/fixtures";
import type { Graph } from "../graph/graph";
import { layOutInLayers } from "../layout/layered";
import { shapeOf } from "../scene/boxes";
import { composeScene } from "../scene/scene";
import { drawPicture } from "./svg";

function svgOf(graph: Graph) {
  const scene = composeScene(graph);
  const emphasis = { selected: undefined, lit: new Set<string>(), tags: new Set<string>() };
  const painter = { ...emphasis, colour: String, t: String as unknown as TFunction };
  return drawPicture(scene, layOutInLayers(shapeOf(scene)), painter).svg;
}

test("a name that looks like markup stays text", () => {
  const graph = graphOf(["a>b"]);
  Object.assign(graph.nodes.get("b") ?? {}, { name: '<script>"&\u0000\ud800' });
  const svg = svgOf(graph);
  expect(svg).toContain(">&#60;script&#62;&#34;&#38;  </text>");
  expect(svg).not.toContain("<script");
});

test("a picture says how much its folds hide", () => {
  expect(svgOf(graphOf(fan("a", 246)))).toContain(">+240 ");
});
