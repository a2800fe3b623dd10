import type { ElkNode, ElkPort, LayoutOptions } from "elkjs/lib/elk-api";
import type { Layout, Point, Shape } from "./shape";

const OPTIONS: LayoutOptions = {
  "elk.algorithm": "layered",
  "elk.direction": "RIGHT",
  "elk.edgeRouting": "POLYLINE",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.separateConnectedComponents": "false",
  "elk.spacing.nodeNode": "16",
  "elk.spacing.edgeNode": "16",
  "elk.spacing.edgeEdge": "4",
  "elk.layered.spacing.nodeNodeBetweenLayers": "72",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "2",
  "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
};

function elkPort(id: string, side: "WEST" | "EAST", at: Point): ElkPort {
  return {
    id: `${id}:${side}`,
    ...at,
    width: 0,
    height: 0,
    layoutOptions: { "elk.port.side": side },
  };
}

export function toElkGraph({ boxes, wires }: Shape): ElkNode {
  return {
    id: "graph",
    layoutOptions: OPTIONS,
    children: boxes.map(({ id, width, height, ports }) => ({
      id,
      width,
      height,
      layoutOptions: { "elk.portConstraints": "FIXED_POS", "elk.alignment": "LEFT" },
      ports: ports.flatMap(({ id, y }) => [
        elkPort(id, "WEST", { x: 0, y }),
        elkPort(id, "EAST", { x: width, y }),
      ]),
    })),
    edges: wires.map(({ id, from, to }) => ({
      id,
      sources: [`${from}:EAST`],
      targets: [`${to}:WEST`],
    })),
  };
}

export function fromElkGraph(graph: ElkNode): Layout {
  const rectOf = ({ x = 0, y = 0, width = 0, height = 0 }: ElkNode) => ({ x, y, width, height });
  const layout: Layout = {
    bounds: rectOf(graph),
    boxes: new Map(graph.children?.map((child) => [child.id, rectOf(child)])),
    routes: new Map(
      graph.edges?.map(({ id, sections = [] }) => [
        id,
        sections.flatMap((it) => [it.startPoint, ...(it.bendPoints ?? []), it.endPoint]),
      ]),
    ),
  };
  evenOutLayers(graph, layout);
  return layout;
}

/** Widens each box to the widest of its layer, whose room is free, and trims its wires to suit. */
function evenOutLayers({ children = [], edges = [] }: ElkNode, { boxes, routes }: Layout) {
  const owners = new Map(children.flatMap(({ id, ports = [] }) => ports.map((it) => [it.id, id])));
  const ownerOf = ([port = ""]: string[]) => owners.get(port) ?? "";
  // A wire from a box to itself hugs the box, and would end up beneath a wider one.
  const looped = new Set(
    edges
      .filter((it) => ownerOf(it.sources) === ownerOf(it.targets))
      .map((it) => ownerOf(it.sources)),
  );
  const widest = new Map<number, number>();
  for (const { x, width } of boxes.values()) widest.set(x, Math.max(width, widest.get(x) ?? 0));
  for (const [id, box] of boxes) {
    if (!looped.has(id)) box.width = widest.get(box.x) ?? box.width;
  }
  for (const { id, sources } of edges) {
    const box = boxes.get(ownerOf(sources));
    const start = routes.get(id)?.[0];
    if (box && start) start.x = box.x + box.width;
  }
}
