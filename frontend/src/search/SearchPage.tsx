import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ListFilter } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { usePageTitle } from "../app/usePageTitle";
import { Facets } from "./Facets";
import type { SearchParams } from "./params";
import { Results } from "./Results";
import { SearchBox } from "./SearchBox";
import classes from "./SearchPage.module.css";
import { useSearchResults } from "./useSearchResults";

/** Up and down walk from the search box through the results. */
function walkResults(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.nativeEvent.isComposing) return;
  const stops = [
    ...event.currentTarget.querySelectorAll<HTMLElement>("[type=search], [data-row-link]"),
  ];
  const position = stops.indexOf(event.target as HTMLElement);
  if (position < 0) return;
  event.preventDefault();
  stops[position + step]?.focus();
}

export function SearchPage() {
  const { t } = useTranslation();
  const params = useSearch({ from: "/shell/search" });
  const navigate = useNavigate();
  const results = useSearchResults(params);
  const filtersId = useId();
  const [filtersOpen, setFiltersOpen] = useState(false);
  usePageTitle(params.q ?? t("search.title"));

  const show = (search: SearchParams) => navigate({ to: "/search", search });
  const searchFor = (text: string) =>
    navigate({
      to: "/search",
      search: { ...params, q: text || undefined, after: undefined },
      // Refining the text is one step in the history, not one for each pause.
      replace: Boolean(params.q && text),
    });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: only hears the keys of the controls inside
    <div className={classes.page} onKeyDown={walkResults}>
      <div className={classes.top}>
        <div className={classes.heading}>
          <h1>{t("search.title")}</h1>
          <p role="status">
            {results.page && t("search.count", { count: results.page.totalCount })}
          </p>
          <Button
            className={classes.filtersButton}
            variant="default"
            leftSection={<ListFilter />}
            aria-expanded={filtersOpen}
            aria-controls={filtersId}
            onClick={() => setFiltersOpen(!filtersOpen)}
          >
            {t("search.filters")}
          </Button>
        </div>
        <SearchBox text={params.q ?? ""} onSearch={searchFor} />
      </div>
      <section
        id={filtersId}
        className={classes.filters}
        data-open={filtersOpen || undefined}
        aria-label={t("search.filters")}
      >
        <Facets counts={results.facets} params={params} onChange={show} />
      </section>
      <div className={classes.results} aria-busy={results.fetching}>
        <Results results={results} params={params} onChange={show} />
      </div>
    </div>
  );
}
