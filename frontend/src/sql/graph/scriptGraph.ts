import type { TFunction } from "i18next";
import { edgeId, type Graph, type GraphNode } from "../../lineage/graph/graph";
import { linesNaming } from "../../lineage/panels/linesNaming";
import type { ScriptLineage } from "../useScriptLineage";

type Table = ScriptLineage["tables"][number];
type Load = ScriptLineage["loads"][number];

/** One way in which a script fills a table, or a column of it. */
type Filling = { load: Load; output?: Load["columns"][number] };

export type ScriptGraph = Graph & {
  /** By the id of their card. The result of a query is no table. */
  tables: Map<string, Table>;
  /** By the id of the table or column that is filled. */
  fillings: Map<string, Filling[]>;
};

// Ids are made of names, so that a choice outlives an edit.
const tableId = ({ namespace, name }: Table) => [...namespace, name].join(".");

const lastLine = ({ line, code }: Load) => line + code.split("\n").length - 1;

function blankNode(id: string, name: string): GraphNode {
  return {
    id,
    name,
    role: "TABLE",
    typeName: "",
    status: "ACTIVE",
    isRestricted: false,
    parent: null,
    lifecycle: null,
    classifications: [],
    columns: { totalCount: 0 },
    hidden: { upstream: 0, downstream: 0 },
  };
}

function captionOf({ entity, isCreated, namespace }: Table, t: TFunction) {
  const standing = entity ? "known" : isCreated ? "created" : "unknown";
  return [namespace.at(-1), t(`sql.standing.${standing}`)].filter(Boolean).join(" · ");
}

/** A script's lineage in the form that the canvas draws. */
export function scriptGraph({ tables, loads, problems }: ScriptLineage, t: TFunction): ScriptGraph {
  const graph: ScriptGraph = {
    nodes: new Map(),
    edges: new Map(),
    rootIds: [],
    tables: new Map(tables.map((table) => [tableId(table), table])),
    fillings: new Map(),
  };
  function addCard(id: string, name: string, facts: Partial<GraphNode>) {
    const card = { ...blankNode(id, name), ...facts };
    graph.nodes.set(id, card);
    return card;
  }
  function addColumn(card: GraphNode, name: string) {
    const id = `${card.id}:${name}`;
    if (graph.nodes.has(id)) return id;
    const holder = { id: card.id, name: card.name, path: name };
    graph.nodes.set(id, { ...blankNode(id, name), role: "COLUMN", holder });
    card.columns.totalCount++;
    return id;
  }
  function addEdge(from: string, to: string, isIndirect: boolean) {
    const id = edgeId(from, to);
    if (graph.edges.get(id)?.isIndirect === false) return;
    graph.edges.set(id, { id, from, to, isIndirect, jobIds: [], dataIds: [], blockedTags: [] });
  }
  const addFilling = (id: string, filling: Filling) =>
    graph.fillings.set(id, [...(graph.fillings.get(id) ?? []), filling]);

  const cards = tables.map((table) => {
    const facts = { caption: captionOf(table, t), lifecycle: table.entity?.lifecycle ?? null };
    const card = addCard(tableId(table), table.name, facts);
    for (const { name } of table.columns) addColumn(card, name);
    return card;
  });
  for (const [position, load] of loads.entries()) {
    const caption = t("sql.line", { line: load.line });
    const target =
      cards[load.target ?? -1] ?? addCard(`#${position}`, t("sql.result"), { caption });
    addFilling(target.id, { load });
    const unwired = new Set(load.inputs);
    for (const output of load.columns) {
      const id = addColumn(target, output.name);
      addFilling(id, { load, output });
      for (const { table, column, direct } of output.sources) {
        const card = cards[table];
        if (card) addEdge(addColumn(card, column), id, !direct);
        unwired.delete(table);
      }
    }
    // Where something was not understood, a table's values may flow in unseen.
    const isUnderstood = !problems.some(({ line }) => line >= load.line && line <= lastLine(load));
    for (const card of [...unwired].flatMap((table) => cards[table] ?? [])) {
      if (card !== target) addEdge(card.id, target.id, isUnderstood && load.columns.length > 0);
    }
  }
  return graph;
}

/** The lines, from 1, that fill these tables and columns. */
export function linesFilling({ fillings }: ScriptGraph, ids: Iterable<string>): number[] {
  const lines = [...ids]
    .flatMap((id) => fillings.get(id) ?? [])
    .flatMap(({ load, output }) => {
      if (!output) return load.line;
      if (output.steps.length > 0) return output.steps.map(({ line }) => line);
      // A plain copy has no expression, and so no line of its own.
      const [first = 0] = linesNaming(load.code, output.name);
      return load.line + first;
    });
  return [...new Set(lines)].sort((one, other) => one - other);
}
