import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import type { ReportCountsQuery, StewardshipReportKind } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { REPORTS } from "../params";
import classes from "../stewardship.module.css";

type Props = {
  counts?: ReportCountsQuery;
  shown: StewardshipReportKind;
  within?: string;
  days?: string;
};

export function ReportChoice({ counts, shown, within, days }: Props) {
  const { t } = useTranslation("stewardship");
  const format = useFormat();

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
          <strong>{counts ? format.number(counts[report].totalCount) : "–"}</strong>
        </Link>
      ))}
    </nav>
  );
}
