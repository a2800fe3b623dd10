import type { Direction, LineageNodeFragment } from "../../gql/graphql";
import { mergeParts, type Part, type Request } from "./merge";

function roleOf(id: string) {
  if (id.includes(".")) return "COLUMN";
  return id.startsWith("job") ? "JOB" : "TABLE";
}

/** A table, a job when the id begins with `job`, or a column when it has the form `table.column`. */
export function entity(id: string): LineageNodeFragment & { ancestors: LineageNodeFragment[] } {
  const steps = id.split(".");
  return {
    id,
    name: steps.at(-1) ?? id,
    role: roleOf(id),
    typeName: "fixture",
    status: "ACTIVE",
    isRestricted: false,
    parent: null,
    lifecycle: null,
    classifications: [],
    columns: { totalCount: roleOf(id) === "TABLE" ? 3 : 0 },
    ancestors: steps.slice(1).map((_, depth) => entity(steps.slice(0, depth + 1).join("."))),
  };
}

type Options = { direction?: Direction; aim?: Request["aim"]; cuts?: Record<string, number> };

/** An answer with edges written as `a>b`, lone nodes as `a`, and downstream cuts as counts by id. */
export function part(id: string, links: string[], options: Options = {}): Part {
  const { direction = "BOTH", aim = "outline", cuts = {} } = options;
  const ends = links.map((link) => link.split(">"));
  return {
    request: { id, direction, aim },
    lineage: {
      nodes: [...new Set(ends.flat())].map(entity),
      edges: ends.flatMap(([from, to]) => (from && to ? { from, to, via: [] } : [])),
      cuts: Object.entries(cuts).map(([id, hidden]) => ({ id, hidden, direction: "DOWNSTREAM" })),
    },
  };
}

/** The graph around `a`. */
export const graphOf = (links: string[], ...more: Part[]) =>
  mergeParts([part("a", links), ...more], "a");

/** Edges from one node to many, which are named `fan0`, `fan1` and so on. */
export const fan = (from: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${from}>fan${index}`);
