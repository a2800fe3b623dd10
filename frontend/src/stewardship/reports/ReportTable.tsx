import { Button } from "@mantine/core";
import { CircleCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../../api/usePagedList";
import { ownerNames } from "../../entity/labels";
import { graphql } from "../../gql";
import type { ReportRowFragment, StewardshipReportKind } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { useLanguage } from "../../i18n/useLanguage";
import { Ago } from "../../ui/Ago";
import { Muted } from "../../ui/Facts";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import table from "../../ui/table.module.css";
import { AssetCell } from "../AssetCell";
import classes from "../stewardship.module.css";

graphql(`
  fragment ReportRow on Entity {
    ...PickerOption
    ownerName
    owners { ...EntityTitle }
    retention { days start expiresAt }
    usage { writtenAt readAt }
    downstreamCount
  }
`);

const ReportDocument = graphql(`
  query Report(
    $kind: StewardshipReportKind!, $within: ID, $days: Int!, $after: String, $language: String
  ) {
    stewardshipReport(kind: $kind, within: $within, days: $days, first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ...ReportRow }
    }
  }
`);

type Fact = "owners" | "policy" | "expiry" | "writtenAt" | "readAt" | "downstream";

/** What helps to decide about an asset in each report. */
const FACTS: Record<StewardshipReportKind, Fact[]> = {
  EXPIRED: ["expiry", "policy", "readAt", "owners"],
  STALE: ["writtenAt", "readAt", "downstream", "owners"],
  NO_OWNER: ["writtenAt", "readAt", "downstream"],
  NO_DESCRIPTION: ["readAt", "downstream", "owners"],
  NO_READER: ["readAt", "writtenAt", "owners"],
};

type Props = { kind: StewardshipReportKind; within?: string; days: number; onWiden: () => void };

export function ReportTable({ onWiden, ...report }: Props) {
  const { t } = useTranslation("stewardship");
  const variables = { ...report, language: useLanguage() };
  const list = usePagedList(ReportDocument, variables, (data) => data.stewardshipReport);
  const { kind, within } = report;
  if (list.items?.length === 0 && !list.error) {
    return (
      <EmptyState
        icon={CircleCheck}
        title={t(within ? "reports.emptyWithin" : "reports.empty")}
        text={kind === "EXPIRED" ? t("reports.policyHint") : undefined}
        isFiltered={!!within}
      >
        {within && (
          <Button variant="default" onClick={onWiden}>
            {t("actions.clearFilters")}
          </Button>
        )}
      </EmptyState>
    );
  }
  return (
    <Paged list={list}>
      {(rows) => (
        <table className={`${table.table} ${classes.rows}`} aria-label={t(`reports.${kind}.name`)}>
          <thead>
            <tr>
              <th scope="col" className={classes.asset}>
                {t("actions.name")}
              </th>
              {FACTS[kind].map((fact) => (
                <th key={fact} scope="col">
                  {t(`reports.facts.${fact}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.id}>
                <AssetCell entity={row} />
                {FACTS[kind].map((fact) => (
                  <td key={fact} data-label={t(`reports.facts.${fact}`)}>
                    <FactValue fact={fact} row={row} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

function FactValue({ fact, row }: { fact: Fact; row: ReportRowFragment }) {
  const { t } = useTranslation("stewardship");
  const format = useFormat();
  const { retention, usage } = row;
  switch (fact) {
    case "owners":
      return ownerNames(row) || <Muted>{t("entity.noOwner")}</Muted>;
    case "policy":
      return retention && t(`retention.${retention.start}`, { count: retention.days });
    case "expiry":
      return retention?.expiresAt && format.date(retention.expiresAt);
    case "downstream":
      return format.number(row.downstreamCount);
    default:
      return usage?.[fact] ? <Ago time={usage[fact]} /> : <Muted>{t("reports.unknown")}</Muted>;
  }
}
