import type { Asset } from "../asset/assetQuery";
import { isJob } from "../entity/roles";
import { SIDES } from "./graph/graph";
import type { Request } from "./graph/merge";
import type { LineageParams } from "./params";

/** A near view stays quick beside a hub; what is cut off expands on request. */
const LIMIT = { near: 600, far: 3000 };
const NEAR_DEPTH = 2;
const WHOLE_DEPTH = 1000;

const API_DIRECTIONS = { upstream: "UPSTREAM", both: "BOTH", downstream: "DOWNSTREAM" } as const;

export type View = ReturnType<typeof resolveView>;

/** Fills in what the address leaves open, as suits the asset. */
export function resolveView(
  asset: Pick<Asset, "id" | "role" | "ancestors" | "columns">,
  params: LineageParams,
) {
  const isFine = asset.role === "COLUMN" || asset.role === "COLUMN_JOB";
  const table =
    asset.role === "COLUMN" ? asset.ancestors.findLast((it) => it.role !== "COLUMN") : undefined;
  const offered = {
    tables: !isFine || table !== undefined,
    columns: isFine || asset.columns.totalCount > 0,
    jobs: !isFine || table !== undefined,
  };
  const ownLevel = isFine ? "columns" : "tables";
  const level = params.level && offered[params.level] ? params.level : ownLevel;
  const startsAtColumn = isFine && level === "columns";
  // A job cannot be left out of its own graph, and a job for each column would drown the columns.
  const offersJobs = level === "tables" && !isJob(asset.role);
  return {
    rootId: table && !startsAtColumn ? table.id : asset.id,
    direction: params.direction ?? "both",
    depth: params.depth ?? (startsAtColumn ? "all" : "2"),
    level,
    offered,
    startsAtColumn,
    showsJobs: offersJobs ? Boolean(params.jobs) : level === "jobs" || isJob(asset.role),
    offersJobs,
  } as const;
}

/** The neighbourhood of the root, then what each expansion, unfolding and followed column adds. */
export function requestsFor(view: View, params: LineageParams): Request[] {
  const depth = view.depth === "all" ? WHOLE_DEPTH : Number(view.depth);
  const outline = {
    aim: "outline",
    level: "ENTITY",
    includeProcesses: view.showsJobs,
    ofColumns: view.startsAtColumn,
    limit: LIMIT.far,
  } as const;
  const columns = { includeProcesses: false, ofColumns: true, limit: LIMIT.far } as const;

  const outlines: Request[] = [
    {
      ...outline,
      id: view.rootId,
      direction: API_DIRECTIONS[view.direction],
      depth,
      limit: depth > NEAR_DEPTH ? LIMIT.far : LIMIT.near,
    },
    ...SIDES.flatMap((side) =>
      (params[side] ?? []).map((id) => ({
        ...outline,
        id,
        direction: API_DIRECTIONS[side],
        // A walk from a job counts that job as its first step.
        depth: view.level === "jobs" ? 2 : 1,
      })),
    ),
  ];
  if (view.level === "jobs") return outlines;

  const listsRows = view.level === "columns" && !view.startsAtColumn;
  const around = (id: string) => ({ ...columns, id, direction: "BOTH" }) as const;
  return [
    ...outlines,
    ...(listsRows ? outlines : []).map(
      (it): Request => ({ ...it, ...columns, aim: "rows", level: "COLUMN" }),
    ),
    ...(params.follow ? [params.follow] : []).map(
      (id): Request => ({ ...around(id), aim: "rows", level: "ENTITY", depth: WHOLE_DEPTH }),
    ),
    ...(params.open ?? []).map(
      (id): Request => ({ ...around(id), aim: "unfold", level: "COLUMN", depth: 1 }),
    ),
  ];
}
