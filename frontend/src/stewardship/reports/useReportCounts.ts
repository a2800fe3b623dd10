import { useQuery } from "urql";
import { graphql } from "../../gql";
import { daysOf } from "./periods";

const CountsDocument = graphql(`
  query ReportCounts($within: ID, $staleDays: Int!, $unreadDays: Int!) {
    EXPIRED: stewardshipReport(kind: EXPIRED, within: $within, first: 1) { totalCount }
    STALE: stewardshipReport(kind: STALE, within: $within, days: $staleDays, first: 1) { totalCount }
    NO_OWNER: stewardshipReport(kind: NO_OWNER, within: $within, first: 1) { totalCount }
    NO_DESCRIPTION: stewardshipReport(kind: NO_DESCRIPTION, within: $within, first: 1) { totalCount }
    NO_READER: stewardshipReport(kind: NO_READER, within: $within, days: $unreadDays, first: 1) {
      totalCount
    }
  }
`);

export function useReportCounts(within: string | undefined, days: string | undefined) {
  const [{ data: counts, error }] = useQuery({
    query: CountsDocument,
    variables: { within, staleDays: daysOf("STALE", days), unreadDays: daysOf("NO_READER", days) },
  });
  return { counts, isPending: !counts && !error };
}
