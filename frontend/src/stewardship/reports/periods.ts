import type { StewardshipReportKind } from "../../gql/graphql";

const USUAL_DAYS = 90;

/** How far back each report that has a period can look. */
export const MOST_DAYS: Partial<Record<StewardshipReportKind, number>> = {
  STALE: 3650,
  NO_READER: 90,
};

/** The reports share one wish, which each follows as far as it can. */
export function daysOf(kind: StewardshipReportKind, wish: string | undefined): number {
  const most = MOST_DAYS[kind];
  return most && wish ? Math.min(Number(wish), most) : USUAL_DAYS;
}
