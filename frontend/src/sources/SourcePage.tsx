import { Button } from "@mantine/core";
import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Clock, MapPinOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { isMangledId } from "../entity/isMangledId";
import { useFormat } from "../i18n/useFormat";
import { Breadcrumb } from "../ui/Breadcrumb";
import { Card } from "../ui/Card";
import { Fact, Facts } from "../ui/Facts";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { type Source, SourceDocument } from "./documents";
import { EditSourcePage } from "./EditSourcePage";
import { scheduleDraftOf, weekdayName } from "./form/schedule";
import { traitsOf } from "./kinds";
import { RunCard } from "./runs/RunCard";
import { RunHistory } from "./runs/RunHistory";
import { usePolling } from "./runs/usePolling";
import { SourceActions } from "./SourceActions";
import classes from "./sources.module.css";

export function SourcePage() {
  const { t } = useTranslation("sources");
  const { id } = useParams({ from: "/shell/sources/$id" });
  const { form } = useSearch({ from: "/shell/sources/$id" });
  const [result, reread] = useQuery({ query: SourceDocument, variables: { id } });
  const { data, error } = result;
  const source = data?.source;
  usePolling(result, reread, source?.runs);
  if (source) return form ? <EditSourcePage source={source} /> : <Overview source={source} />;
  if (error && !isMangledId(error)) return <ErrorState error={error} onRetry={() => reread()} />;
  if (!data && !error) return <Loading />;
  return (
    <EmptyState icon={MapPinOff} title={t("missing")} text={t("notFound.text")} isPage>
      <Button component={Link} to="/sources">
        {t("title")}
      </Button>
    </EmptyState>
  );
}

function Overview({ source }: { source: Source }) {
  const { t } = useTranslation("sources");
  const search = useSearch({ from: "/shell/sources/$id" });
  const navigate = useNavigate({ from: "/sources/$id" });
  usePageTitle(source.name);
  const run = source.runs.find(({ id }) => id === search.run) ?? source.runs[0];
  const showLatest = () => navigate({ search: {} });
  return (
    <Page narrow>
      <Breadcrumb>
        <Link to="/import">{t("shell.nav.imports")}</Link>
        <Link to="/sources" activeOptions={{ exact: true }}>
          {t("title")}
        </Link>
      </Breadcrumb>
      <PageHeading title={source.name}>
        <SourceActions source={source} onRun={showLatest} />
      </PageHeading>
      <Settings source={source} />
      {run ? (
        <>
          <RunCard source={source} run={run} onRun={showLatest} />
          <RunHistory source={source} shown={run} />
        </>
      ) : (
        <Card>
          <EmptyState icon={Clock} title={t("run.none")} text={t("run.noneHint")} />
        </Card>
      )}
    </Page>
  );
}

function Settings({ source }: { source: Source }) {
  const { t, i18n } = useTranslation("sources");
  const format = useFormat();
  const { rhythm, weekday, ...schedule } = scheduleDraftOf(source.schedule);
  const { parts, canProfile } = traitsOf(source);
  return (
    <Facts>
      <Fact label={t("address")}>
        <span className={classes.code}>{source.address}</span>
      </Fact>
      {source.passwordFrom && <Fact label={t("form.secret")}>{source.passwordFrom}</Fact>}
      {parts && (
        <Fact label={t(`schemas.${parts}`)}>{source.schemas.join(", ") || t("schemas.all")}</Fact>
      )}
      {canProfile && (
        <Fact label={t("profile.title")}>{t(source.profile ? "profile.on" : "profile.off")}</Fact>
      )}
      <Fact label={t("schedule.title")}>
        {t(`schedule.said.${rhythm}`, {
          ...schedule,
          weekday: weekdayName(weekday, i18n.language),
        })}
      </Fact>
      {source.nextRunAt && <Fact label={t("nextRun")}>{format.time(source.nextRunAt)}</Fact>}
    </Facts>
  );
}
