import { Button } from "@mantine/core";
import { Link, Navigate, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { MapPinOff } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { About } from "../entity/About";
import { RoleTile } from "../entity/EntityLink";
import { EditableDescription } from "../entity/edit/EditableDescription";
import { isMangledId } from "../entity/isMangledId";
import { isVocabulary } from "../entity/roles";
import { StateChip } from "../entity/StateChip";
import { useViewRecord } from "../entity/useViewRecord";
import { Breadcrumb } from "../ui/Breadcrumb";
import { Page } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { EntryActions } from "./EntryActions";
import { type FullEntry, trailOf, useEntry } from "./entryQuery";
import classes from "./glossary.module.css";
import { namesOf } from "./names";
import { AssignedAssets } from "./term/AssignedAssets";
import { RelationsCard } from "./term/RelationsCard";
import { TermFacts } from "./term/TermFacts";

const FolderTerms = lazy(() => import("./FolderTerms"));
const HistoryCard = lazy(async () => ({
  default: (await import("../history/HistoryCard")).HistoryCard,
}));

/** The page of a glossary, a category or a term. */
export function EntryPage() {
  const { t } = useTranslation();
  const { id } = useParams({ from: "/shell/glossary/$id" });
  const [{ data, error, stale }, refetch] = useEntry(id);
  const entry = data?.entity;
  usePageTitle(entry ? namesOf(entry).title : undefined);

  if (entry?.status === "ACTIVE" && isVocabulary(entry.role)) {
    return (
      <About subject={entry}>
        <Entry entry={entry} />
      </About>
    );
  }
  if (error && !isMangledId(error)) {
    return <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />;
  }
  if ((!data && !error) || stale) return <Loading />;
  // What is deleted is shown, and restored, on its asset page.
  if (entry)
    return <Navigate to="/asset/$id" params={{ id }} search={{ tab: "history" }} replace />;
  return (
    <EmptyState icon={MapPinOff} title={t("asset.missing")} text={t("asset.missingHint")} isPage>
      <Button component={Link} to="/glossary">
        {t("glossary.all")}
      </Button>
    </EmptyState>
  );
}

function Entry({ entry }: { entry: FullEntry }) {
  const { t } = useTranslation();
  const { tab, topic } = useSearch({ from: "/shell/glossary/$id" });
  const navigate = useNavigate({ from: "/glossary/$id" });
  const { title, other } = namesOf(entry);
  const term = entry.asTerm;
  useViewRecord(term?.id);
  return (
    <Page>
      <div className={classes.header}>
        <Breadcrumb className={classes.wide}>
          <Link to="/glossary" activeOptions={{ exact: true }}>
            {t("glossary.title")}
          </Link>
          {trailOf(entry).map((above) => (
            <Link key={above.id} to="/glossary/$id" params={{ id: above.id }}>
              {namesOf(above).title}
            </Link>
          ))}
        </Breadcrumb>
        <div className={classes.identity}>
          <RoleTile of={entry.role} size={40} />
          <h1>{title}</h1>
          {other && <p>{other}</p>}
          <StateChip state={term?.state} />
        </div>
        <div className={classes.actions}>
          <EntryActions entry={entry} showsHistory={tab === "history"} />
        </div>
        <div className={classes.description}>
          <EditableDescription entity={entry} />
        </div>
      </div>
      {tab === "history" && (
        <Suspense fallback={<Loading />}>
          <HistoryCard
            id={entry.id}
            topic={topic}
            onTopic={(chosen) =>
              navigate({ search: (it) => ({ ...it, topic: chosen }), replace: true })
            }
          />
        </Suspense>
      )}
      {!tab && !term && (
        <Suspense fallback={<Loading />}>
          <FolderTerms folder={entry} />
        </Suspense>
      )}
      {!tab && term && (
        <>
          <div className={classes.columns}>
            <RelationsCard entry={entry} term={term} />
            <TermFacts entry={entry} term={term} />
          </div>
          <AssignedAssets term={entry} />
        </>
      )}
    </Page>
  );
}
