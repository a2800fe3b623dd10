import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Database, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../gql";
import type { SourcesQuery } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { Card } from "../ui/Card";
import { Muted } from "../ui/Facts";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import table from "../ui/table.module.css";
import { usePageTitle } from "../ui/usePageTitle";
import { RunState } from "./runs/RunState";
import { usePolling } from "./runs/usePolling";
import classes from "./sources.module.css";

const SourcesDocument = graphql(`
  query Sources { sources { ...SourceSummary runs(first: 1) { ...RunSummary } } }
`);

export function SourcesPage() {
  const { t } = useTranslation("sources");
  const [result, reread] = useQuery({ query: SourcesDocument });
  const sources = result.data?.sources;
  usePolling(
    result,
    reread,
    sources?.flatMap(({ runs }) => runs),
  );
  usePageTitle(t("title"));
  const connect = (
    <Button component={Link} to="/sources/new" leftSection={<Plus />}>
      {t("connect")}
    </Button>
  );
  return (
    <Page narrow>
      <PageHeading title={t("title")} note={t("lead")}>
        {!!sources?.length && connect}
      </PageHeading>
      <Card>
        {!sources &&
          (result.error ? (
            <ErrorState error={result.error} onRetry={() => reread()} />
          ) : (
            <Loading />
          ))}
        {sources?.length === 0 && (
          <EmptyState icon={Database} title={t("empty")} text={t("emptyHint")}>
            {connect}
          </EmptyState>
        )}
        {!!sources?.length && (
          <table className={`${table.table} ${classes.list}`} aria-label={t("title")}>
            <thead>
              <tr>
                <th>{t("actions.name")}</th>
                <th>{t("run.latest")}</th>
                <th>{t("nextRun")}</th>
              </tr>
            </thead>
            <tbody>
              {sources.map((source) => (
                <SourceRow key={source.id} source={source} />
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Page>
  );
}

function SourceRow({ source }: { source: SourcesQuery["sources"][number] }) {
  const { t } = useTranslation("sources");
  const format = useFormat();
  const [run] = source.runs;
  return (
    <tr>
      <th scope="row">
        <Link to="/sources/$id" params={{ id: source.id }} className={classes.link}>
          {source.name}
        </Link>
        <p className={classes.code}>{source.address}</p>
      </th>
      <td>
        {run ? <RunState state={run.state} /> : <Muted>{t("run.none")}</Muted>}
        {run?.endedAt && <p title={format.time(run.endedAt)}>{format.ago(run.endedAt)}</p>}
      </td>
      <td>
        {source.nextRunAt ? (
          format.time(source.nextRunAt)
        ) : (
          <Muted>{t("schedule.rhythms.none")}</Muted>
        )}
      </td>
    </tr>
  );
}
