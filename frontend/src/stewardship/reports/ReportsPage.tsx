import { useNavigate, useSearch } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { Card } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { usePageTitle } from "../../ui/usePageTitle";
import { ContainerFilter } from "../ContainerFilter";
import classes from "../stewardship.module.css";
import { DaysInput } from "./DaysInput";
import { daysOf, MOST_DAYS } from "./periods";
import { ReportChoice } from "./ReportChoice";
import { ReportTable } from "./ReportTable";

export function ReportsPage() {
  const { t } = useTranslation("stewardship");
  const params = useSearch({ from: "/shell/stewardship/" });
  const navigate = useNavigate({ from: "/stewardship/" });
  const { report = "EXPIRED", within } = params;
  const days = daysOf(report, params.days);
  const mostDays = MOST_DAYS[report];
  const name = t(`reports.${report}.name`);
  usePageTitle(name);

  const show = (change: typeof params) =>
    navigate({ search: (old) => ({ ...old, ...change }), replace: true, resetScroll: false });

  return (
    <>
      <div className={classes.filters}>
        <ContainerFilter id={within} onChange={(id) => show({ within: id })} />
        {mostDays && (
          <DaysInput days={days} most={mostDays} onChange={(it) => show({ days: String(it) })} />
        )}
      </div>
      <ReportChoice shown={report} within={within} days={params.days} />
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
