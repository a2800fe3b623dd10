import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Database, SquareTerminal } from "lucide-react";
import { type KeyboardEvent, lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useCatalogs } from "../catalogs/useCatalogs";
import { Page, PageHeading, WithSidebar } from "../ui/Page";
import { Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { SearchBox } from "./box/SearchBox";
import { SyntaxHelp } from "./box/SyntaxHelp";
import { ChosenFilters } from "./facets/ChosenFilters";
import { Facets } from "./facets/Facets";
import { toFilter, toSort } from "./filters";
import { Results } from "./results/Results";
import classes from "./SearchPage.module.css";
import { SaveButton } from "./saved/SaveButton";
import { SavedSearches } from "./saved/SavedSearches";
import { useSearchView } from "./useSearchView";

const OtherCatalogs = lazy(() => import("./across/OtherCatalogs"));
const Preview = lazy(() => import("./preview/Preview"));

export function SearchPage() {
  const { t } = useTranslation();
  const { params, change, preview } = useSearchView();
  const { q, selected, across } = params;
  const { others } = useCatalogs();
  const search = { text: q, filter: toFilter(params), sort: toSort(params) };
  usePageTitle(q ?? t("search.title"));

  /** Up and down walk from the search box through the results, and an open preview follows. */
  function walkResults(event: KeyboardEvent<HTMLElement>) {
    const from = event.target as HTMLElement;
    if (event.key === "Escape" && selected && from.closest("[data-hit]")) preview(undefined);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.nativeEvent.isComposing || event.defaultPrevented) return;
    const stops = [
      ...event.currentTarget.querySelectorAll<HTMLElement>("[type=search], [data-row-link]"),
    ];
    const hit = from.closest("[data-hit]");
    const position = stops.findIndex((stop) => stop === from || hit?.contains(stop));
    if (position < 0) return;
    event.preventDefault();
    const next = stops[position + step];
    next?.focus();
    const id = next?.closest<HTMLElement>("[data-hit]")?.dataset.hit;
    if (selected && id) preview(id);
  }

  const sidebar = (
    <>
      <SavedSearches current={search} />
      <Facets />
    </>
  );
  return (
    <WithSidebar label={t("search.filters")} sidebar={sidebar}>
      <Page>
        <PageHeading title={t("search.title")}>
          <SyntaxHelp onChoose={(text) => change({ q: text })} />
          {(others.length > 0 || across) && (
            <Button
              variant={across ? "light" : "default"}
              leftSection={<Database />}
              aria-pressed={Boolean(across)}
              onClick={() => change({ across: across ? undefined : others })}
            >
              {t("search.across")}
            </Button>
          )}
          <Button
            component={Link}
            to="/search/query"
            variant="default"
            leftSection={<SquareTerminal />}
          >
            {t("search.query.title")}
          </Button>
          <SaveButton search={search} name={q} />
        </PageHeading>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: only hears the keys of the controls inside */}
        <div className={classes.search} onKeyDown={walkResults}>
          <SearchBox
            text={q ?? ""}
            // Refining the text is one step in the history, not one for each pause.
            onSearch={(text) => change({ q: text || undefined }, Boolean(q && text))}
          />
          <ChosenFilters />
          <div className={classes.panes}>
            {across ? (
              <Suspense fallback={<Loading />}>
                <OtherCatalogs names={across} />
              </Suspense>
            ) : (
              <Results />
            )}
            {selected && (
              <Suspense fallback={<Loading />}>
                <Preview
                  id={selected}
                  className={classes.preview}
                  offersMap
                  onClose={() => preview(undefined)}
                />
              </Suspense>
            )}
          </div>
        </div>
      </Page>
    </WithSidebar>
  );
}
