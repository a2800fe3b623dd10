import type { TFunction } from "i18next";
import { expect, test } from "vitest";
import type { ScriptLineage } from "../useScriptLineage";
import { linesFilling, scriptGraph } from "./scriptGraph";

const table = (name: string) => ({
  name,
  namespace: [],
  isView: false,
  isCreated: false,
  entity: null,
  columns: [],
});

function graphOf(problems: ScriptLineage["problems"]) {
  const source = (column: string, direct: boolean) => ({ table: 0, column, direct });
  const load = {
    target: null,
    inputs: [0, 1],
    line: 5,
    code: "select if(x > 0, x, y is null) as sum,\n  z\nfrom a join b using (id)",
    filters: [],
    columns: [
      {
        name: "sum",
        steps: [{ name: "sum", expression: "if(x > 0, x, y is null)", line: 5 }],
        sources: [source("x", true), source("x", false), source("y", false)],
      },
      { name: "z", steps: [], sources: [source("z", true)] },
    ],
  };
  const place = { dialect: "HIVE", system: "hive", defaultNamespace: "" } as const;
  const lineage = { ...place, tables: [table("a"), table("b")], loads: [load], problems };
  return scriptGraph(lineage, ((key: string) => key) as TFunction);
}

const indirectEnds = ({ edges }: ReturnType<typeof graphOf>) =>
  [...edges.values()].filter(({ isIndirect }) => isIndirect).map(({ from }) => from);

test("what gives no values is indirect, unless its statement was not understood", () => {
  expect(indirectEnds(graphOf([]))).toEqual(["a:y", "b"]);
  expect(indirectEnds(graphOf([{ line: 6, message: "" }]))).toEqual(["a:y"]);
});

test("a plain copy lights the line that names it", () => {
  expect(linesFilling(graphOf([]), ["#0:z", "#0:sum", "a:z"])).toEqual([5, 6]);
});
