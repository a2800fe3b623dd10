import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { StewardshipReportKind } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { REPORTS } from "../params";
import classes from "../stewardship.module.css";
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

type Props = { shown: StewardshipReportKind; within?: string; days?: string };

export function ReportChoice({ shown, within, days }: Props) {
  const { t } = useTranslation("stewardship");
  const format = useFormat();
  const [{ data }] = useQuery({
    query: CountsDocument,
    variables: { within, staleDays: daysOf("STALE", days), unreadDays: daysOf("NO_READER", days) },
  });
  return (
    <nav className={classes.reports} aria-label={t("reports.title")}>
      {REPORTS.map((report) => (
        <Link
          key={report}
          to="/stewardship"
          search={{ report, within, days }}
          aria-current={report === shown ? "page" : undefined}
        >
          {t(`reports.${report}.name`)}{" "}
          <strong>{data ? format.number(data[report].totalCount) : "–"}</strong>
        </Link>
      ))}
    </nav>
  );
}
