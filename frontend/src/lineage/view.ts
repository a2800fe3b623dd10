import type { Asset } from "../asset/assetQuery";
import { isJob } from "../entity/roles";
import type { LineageQueryVariables } from "../gql/graphql";
import type { LineageParams } from "./params";

/** As much as can be read at a glance; the rest is cut, and expands on request. */
const FIRST_LIMIT = { tables: 120, columns: 400 };
const EXPANSION_LIMIT = 500;

const API_DIRECTIONS = { upstream: "UPSTREAM", both: "BOTH", downstream: "DOWNSTREAM" } as const;

export type View = ReturnType<typeof resolveView>;

/** Fills in what the address leaves open, as suits the asset. */
export function resolveView(
  asset: Pick<Asset, "id" | "role" | "ancestors" | "columns">,
  params: LineageParams,
) {
  const table = asset.role === "COLUMN" ? asset.ancestors.at(-1) : undefined;
  const offersLevels = asset.columns.totalCount > 0 || table !== undefined;
  const ownLevel = asset.role === "COLUMN" || asset.role === "COLUMN_JOB" ? "columns" : "tables";
  const level = (offersLevels && params.level) || ownLevel;
  // A job cannot be left out of its own graph, and a job for each column would drown the columns.
  const offersJobs = level === "tables" && !isJob(asset.role);
  return {
    rootId: table && level === "tables" ? table.id : asset.id,
    direction: params.direction ?? "both",
    depth: params.depth ?? "2",
    level,
    showsJobs: offersJobs ? Boolean(params.jobs) : isJob(asset.role),
    offersLevels,
    offersJobs,
  } as const;
}

/** The neighbourhood of the root, then one step more for each expansion. */
export function requestsFor(view: View, params: LineageParams): LineageQueryVariables[] {
  const shared = {
    level: view.level === "columns" ? "COLUMN" : "ENTITY",
    includeProcesses: view.showsJobs,
  } as const;
  const expansions = (["upstream", "downstream"] as const).flatMap((side) =>
    (params[side] ?? []).map((id) => ({
      ...shared,
      id,
      direction: API_DIRECTIONS[side],
      depth: 1,
      limit: EXPANSION_LIMIT,
    })),
  );
  const first = {
    ...shared,
    id: view.rootId,
    direction: API_DIRECTIONS[view.direction],
    depth: Number(view.depth),
    limit: FIRST_LIMIT[view.level],
  };
  return [first, ...expansions];
}
