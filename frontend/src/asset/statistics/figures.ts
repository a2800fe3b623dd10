import { graphql } from "../../gql";
import type { StatisticsFragment } from "../../gql/graphql";

graphql(`
  fragment Statistics on ColumnStatistics {
    measuredAt rowCount nullShare distinctCount minimum maximum looksLike
  }
`);

const FINEST_SHARE = 0.001;

/** A percentage that is 0 or 100 only when that is exact, since one null can break a job. */
export function formatShare(share: number, language: string): string {
  const percent = (value: number) =>
    value.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });
  if (share > 0 && share < FINEST_SHARE) return `<${percent(FINEST_SHARE)}`;
  if (share < 1 && share > 1 - FINEST_SHARE) return `>${percent(1 - FINEST_SHARE)}`;
  return percent(share);
}

export function formatRange({ minimum, maximum }: Pick<StatisticsFragment, "minimum" | "maximum">) {
  if (typeof minimum !== "string") return typeof maximum === "string" ? `≤ ${maximum}` : undefined;
  if (typeof maximum !== "string") return `≥ ${minimum}`;
  return minimum === maximum ? minimum : `${minimum} – ${maximum}`;
}
