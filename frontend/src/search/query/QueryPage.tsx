import { Button, Checkbox } from "@mantine/core";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Play, Search } from "lucide-react";
import { lazy, Suspense, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { refreshQueries } from "../../api/refresh";
import { Page, PageHeading, WithSidebar } from "../../ui/Page";
import { InlineError, Loading } from "../../ui/States";
import { usePageTitle } from "../../ui/usePageTitle";
import { SaveButton } from "../saved/SaveButton";
import { SavedSearches } from "../saved/SavedSearches";
import { Examples } from "./Examples";
import { corrected, mistakeIn } from "./mistake";
import { QueryResults } from "./QueryResults";
import classes from "./query.module.css";
import { useQueryRows } from "./useQueryRows";

const Editor = lazy(() => import("./Editor"));

export function QueryPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { text = "", deleted } = useSearch({ from: "/shell/search/query" });
  const [edit, setEdit] = useState({ of: text, draft: text });
  if (edit.of !== text) setEdit({ of: text, draft: text });
  const { draft } = edit;
  const rows = useQueryRows(text, Boolean(deleted));
  const { error, loading } = rows.list;
  const mistake = useMemo(() => (loading ? undefined : mistakeIn(error)), [error, loading]);
  usePageTitle(t("search.query.title"));

  function run(wish: string) {
    setEdit({ of: text, draft: wish });
    if (wish === text) return refreshQueries();
    return navigate({
      to: "/search/query",
      search: { text: wish.trim() ? wish : undefined, deleted },
    });
  }

  const search = draft.trim() ? { query: draft } : undefined;
  const sidebar = (
    <>
      <SavedSearches current={search} />
      <Examples onChoose={run} />
    </>
  );
  return (
    <WithSidebar label={t("search.query.sidebar")} sidebar={sidebar}>
      <Page>
        <PageHeading title={t("search.query.title")} note={t("search.query.note")}>
          <Button component={Link} to="/search" variant="default" leftSection={<Search />}>
            {t("search.query.back")}
          </Button>
          <SaveButton search={search ?? {}} disabled={!search} />
        </PageHeading>
        <div className={classes.editor}>
          <Suspense fallback={<Loading />}>
            <Editor
              text={draft}
              mistake={draft === text ? mistake : undefined}
              onChange={(draft) => setEdit({ of: text, draft })}
              onRun={run}
            />
          </Suspense>
        </div>
        <div className={classes.line}>
          <Button leftSection={<Play />} disabled={!search} onClick={() => run(draft)}>
            {t("search.query.run")}
          </Button>
          <Checkbox
            label={t("search.includeDeleted")}
            checked={Boolean(deleted)}
            onChange={() =>
              navigate({
                to: "/search/query",
                search: { text: search?.query, deleted: deleted ? undefined : "shown" },
              })
            }
          />
          <small>{t("search.query.keys")}</small>
        </div>
        {mistake ? (
          <div className={classes.line}>
            <InlineError>
              {t("change.mistake", { kind: t("search.query.mistake"), message: mistake.message })}
            </InlineError>
            {mistake.suggestion && draft === text && (
              <Button variant="default" onClick={() => run(corrected(text, mistake))}>
                {t("search.query.use", { word: mistake.suggestion })}
              </Button>
            )}
          </div>
        ) : (
          <QueryResults rows={text ? rows : undefined} />
        )}
      </Page>
    </WithSidebar>
  );
}
