import { useNavigate, useSearch } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { Card } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { Loading } from "../../ui/States";
import { usePageTitle } from "../../ui/usePageTitle";
import { ContainerFilter } from "../ContainerFilter";
import { REPORTS } from "../params";
import classes from "../stewardship.module.css";
import { DaysInput } from "./DaysInput";
import { daysOf, MOST_DAYS } from "./periods";
import { ReportChoice } from "./ReportChoice";
import { ReportTable } from "./ReportTable";
import { useReportCounts } from "./useReportCounts";

export function ReportsPage() {
  const { t } = useTranslation("stewardship");
  const params = useSearch({ from: "/shell/stewardship/" });
  const navigate = useNavigate({ from: "/stewardship/" });
  const { within } = params;
  const { counts, isPending } = useReportCounts(within, params.days);
  const report = params.report ?? REPORTS.find((it) => counts?.[it].totalCount) ?? "EXPIRED";
  const days = daysOf(report, params.days);
  const mostDays = MOST_DAYS[report];
  const name = t(`reports.${report}.name`);
  usePageTitle(name);

  // The report is named, so that a filter which empties it does not lead to another.
  const show = (change: typeof params) =>
    navigate({
      search: (old) => ({ ...old, report, ...change }),
      replace: true,
      resetScroll: false,
    });

  if (!params.report && isPending) return <Loading />;

  return (
    <>
      <div className={classes.filters}>
        <ContainerFilter id={within} onChange={(id) => show({ within: id })} />
        {mostDays && (
          <DaysInput days={days} most={mostDays} onChange={(it) => show({ days: String(it) })} />
        )}
      </div>
      <ReportChoice counts={counts} shown={report} within={within} days={params.days} />
      <Card
        header={
          <>
            <h2>{name}</h2>
            <Muted>{t(`reports.${report}.meaning`, { count: days })}</Muted>
          </>
        }
      >
        <ReportTable
          key={report}
          kind={report}
          within={within}
          days={days}
          onWiden={() => show({ within: undefined })}
        />
      </Card>
    </>
  );
}
