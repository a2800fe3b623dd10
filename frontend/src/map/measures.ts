import type { SearchFilter } from "../gql/graphql";
import type { Area } from "./areas";
import type { Measure } from "./params";

const HOUR_MS = 3_600_000;
const FRESH_MS = 30 * 24 * HOUR_MS;

export function measureFilter(measure: Measure, now = Date.now()): SearchFilter {
  if (measure === "documented") return { described: true };
  if (measure === "sensitivity") {
    return { or: [{ tagged: true }, { containing: { tagged: true } }] };
  }
  // Rounded, or every drawing would be a new query.
  const since = new Date(now - (now % HOUR_MS) - FRESH_MS).toISOString();
  return { attributes: [{ name: "__modificationTimestamp", atLeast: since }] };
}

type Counts = Pick<Area, "assetCount" | "measured" | "columnCount" | "measuredColumns">;

type Tally = { met: number; total: number; of: "assets" | "columns" };

/** A group is measured by its assets, and an asset by its columns where they say more. */
export function tallyOf(area: Counts, measure: Measure): Tally {
  const [met = 0] = area.measured;
  const [metColumns = 0] = area.measuredColumns;
  const isTaggedWhole = measure === "sensitivity" && met > 0 && metColumns === 0;
  if (area.columnCount === 0 || measure === "freshness" || isTaggedWhole) {
    return { met, total: area.assetCount, of: "assets" };
  }
  return { met: metColumns, total: area.columnCount, of: "columns" };
}

/** 0 and 100 are kept for none and all. */
export function percentOf(area: Counts, measure: Measure): number {
  const { met, total } = tallyOf(area, measure);
  if (met === 0) return 0;
  return met === total ? 100 : Math.min(99, Math.max(1, Math.round((met / total) * 100)));
}

const FIFTHS = [0, 20, 40, 60, 80];

/** The least percentage of each colour. One tagged column must not look like none. */
export const STEPS: Record<Measure, number[]> = {
  documented: FIFTHS,
  sensitivity: [0, 1, 25, 50, 75],
  freshness: FIFTHS,
};

export const stepOf = (area: Counts, measure: Measure) =>
  STEPS[measure].findLastIndex((least) => percentOf(area, measure) >= least);
