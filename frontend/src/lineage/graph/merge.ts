import type { Direction, LineageLevel, LineageQuery } from "../../gql/graphql";
import { edgeId, type Graph, type GraphNode, indexLinks } from "./graph";

export type Request = {
  id: string;
  direction: Direction;
  depth: number;
  level: LineageLevel;
  includeProcesses: boolean;
  limit: number;
  /** Columns are fetched with the tables that hold them. */
  ofColumns: boolean;
  /**
   * An `outline` decides what is drawn and where it is cut off. `rows` adds columns with their
   * tables. An `unfold` adds columns only to the tables that are there.
   */
  aim: "outline" | "rows" | "unfold";
};

type Answer = LineageQuery["lineage"];

/** One answer of the server, with what was asked. */
export type Part = { request: Pick<Request, "id" | "direction" | "aim">; lineage: Answer };

/** Joins the first answer and all that was asked for later. */
export function mergeParts(parts: Part[], rootId: string): Graph {
  const graph: Graph = { nodes: new Map(), edges: new Map(), rootIds: [] };
  const unfolds = parts.filter(({ request }) => request.aim === "unfold");
  for (const part of parts) if (!unfolds.includes(part)) addNodes(graph, part.lineage);
  for (const part of unfolds) addSpareColumns(graph, part);

  for (const { from, to, via, blocked = [] } of parts.flatMap(({ lineage }) => lineage.edges)) {
    if (!graph.nodes.has(from) || !graph.nodes.has(to)) continue;
    const id = edgeId(from, to);
    const blockedTags = blocked.map(({ typeName }) => typeName);
    graph.edges.set(id, { id, from, to, jobIds: via.map((it) => it.id), dataIds: [], blockedTags });
  }
  countCuts(
    graph,
    parts.filter(({ request }) => request.aim === "outline"),
  );
  if (graph.nodes.has(rootId)) graph.rootIds.push(rootId);
  return graph;
}

/** A node, and for a column also the table that holds it. */
function readNode({ ancestors = [], ...entity }: Answer["nodes"][number]) {
  const uncut = () => ({ upstream: 0, downstream: 0 });
  const node: GraphNode = { ...entity, hidden: uncut() };
  // All that is told of a restricted node is whether it is a process.
  if (entity.isRestricted && entity.typeName === "Process") node.role = "JOB";
  const level = ancestors.findLastIndex(({ role }) => role !== "COLUMN");
  const table = entity.role === "COLUMN" ? ancestors[level] : undefined;
  if (!table) return { node };
  const path = [...ancestors.slice(level + 1), entity].map(({ name }) => name).join(".");
  node.holder = { id: table.id, name: table.name, path };
  return { node, table: { ...table, hidden: uncut() } };
}

function addNodes({ nodes }: Graph, lineage: Answer) {
  for (const { node, table } of lineage.nodes.map(readNode)) {
    if (table && !nodes.has(table.id)) nodes.set(table.id, table);
    if (node.holder || !nodes.has(node.id)) nodes.set(node.id, node);
  }
}

function addSpareColumns({ nodes }: Graph, { request, lineage }: Part) {
  for (const { node } of lineage.nodes.map(readNode)) {
    if (!node.holder || !nodes.has(node.holder.id)) continue;
    const known = nodes.get(node.id);
    // The table's own columns come in their order, which then replaces the order of arrival.
    if (node.holder.id === request.id) nodes.delete(node.id);
    nodes.set(node.id, known ?? { ...node, isSpare: true });
  }
}

/** A cut shrinks by what other parts have brought. */
function countCuts(graph: Graph, parts: Part[]) {
  const drawn = indexLinks(graph.edges.values());
  for (const { lineage } of parts) {
    const drawnByPart = indexLinks(lineage.edges);
    for (const cut of lineage.cuts) {
      const side = cut.direction === "UPSTREAM" ? "upstream" : "downstream";
      const node = graph.nodes.get(cut.id);
      if (!node || isComplete(parts, cut)) continue;
      const brought = drawn(cut.id, side).length - drawnByPart(cut.id, side).length;
      node.hidden[side] = Math.max(0, cut.hidden - brought);
    }
  }
}

type Place = Pick<Request, "id" | "direction">;

/** Whether some part began at this place and was not cut there. */
function isComplete(parts: Part[], place: Place): boolean {
  const isHere = ({ id, direction }: Place) =>
    id === place.id && (direction === place.direction || direction === "BOTH");
  return parts.some(({ request, lineage }) => isHere(request) && !lineage.cuts.some(isHere));
}
