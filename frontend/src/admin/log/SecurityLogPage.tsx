import { Button } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import { History, RotateCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { refreshQueries } from "../../api/refresh";
import { usePagedList } from "../../api/usePagedList";
import { useCatalogs } from "../../catalogs/useCatalogs";
import { graphql } from "../../gql";
import type { SecurityLogQuery } from "../../gql/graphql";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import { ToneChip } from "../../ui/ToneChip";
import table from "../../ui/table.module.css";
import classes from "../admin.module.css";
import { FilteredOut } from "../NameFilter";
import { Section } from "../Section";
import { LogFilters } from "./LogFilters";

const SecurityLogDocument = graphql(`
  query SecurityLog($filter: SecurityEventFilter, $after: String) {
    securityLog(filter: $filter, first: 50, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { id time kind actor address catalogName detail }
    }
  }
`);

export function SecurityLogPage() {
  const { t } = useTranslation("admin");
  const { kind, actor, text, since, until } = useSearch({ from: "/shell/admin/log" });
  const filter = { kind, actor, text, since, until };
  const list = usePagedList(SecurityLogDocument, { filter }, (data) => data.securityLog);
  // Its events are not in the change feed.
  const refresh = (
    <Button variant="default" leftSection={<RotateCw />} onClick={() => refreshQueries()}>
      {t("log.refresh")}
    </Button>
  );
  return (
    <Section title={t("log.title")} lead={t("log.lead")} filter={refresh}>
      <LogFilters value={filter} />
      <Paged list={list}>
        {(events) => {
          if (events.length > 0) return <EventTable events={events} />;
          if (Object.values(filter).some(Boolean)) return <FilteredOut />;
          return <EmptyState icon={History} title={t("log.empty")} />;
        }}
      </Paged>
    </Section>
  );
}

function EventTable({ events }: { events: SecurityLogQuery["securityLog"]["nodes"] }) {
  const { t, i18n } = useTranslation("admin");
  const { areShown } = useCatalogs();
  const clock = new Intl.DateTimeFormat(i18n.language, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: nothing else in it lets the keyboard scroll it
    <section className={table.scroller} aria-label={t("log.events")} tabIndex={0}>
      <table className={`${table.table} ${classes.log}`} aria-label={t("log.title")}>
        <thead>
          <tr>
            <th scope="col">{t("log.time")}</th>
            <th scope="col">{t("log.kind")}</th>
            <th scope="col">{t("explain.user")}</th>
            <th scope="col">{t("log.address")}</th>
            {areShown && <th scope="col">{t("log.catalog")}</th>}
            <th scope="col">{t("log.detail")}</th>
          </tr>
        </thead>
        <tbody>
          {events.map(({ id, time, kind, actor, address, catalogName, detail }) => (
            <tr key={id}>
              <td>
                <time dateTime={time}>{clock.format(new Date(time))}</time>
              </td>
              <td>
                <ToneChip tone={kind === "DENIED" || kind === "SIGN_IN_FAILED" ? "bad" : undefined}>
                  {t(`log.kinds.${kind}`)}
                </ToneChip>
              </td>
              <td>{actor}</td>
              <td>{address}</td>
              {areShown && <td>{catalogName}</td>}
              <td>{detail}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
