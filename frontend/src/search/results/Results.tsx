import { Button, Group } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../../session/useAbilities";
import { Card, CardFooter } from "../../ui/Card";
import { Loading } from "../../ui/States";
import { toFilter } from "../filters";
import { useSearchView } from "../useSearchView";
import { Hit } from "./Hit";
import { Failure, NoResults } from "./NoResults";
import classes from "./Results.module.css";
import { Toolbar } from "./Toolbar";
import { PAGE_SIZE, type SearchResults, useSearchResults } from "./useSearchResults";
import { useSelection } from "./useSelection";

export function Results() {
  const { t } = useTranslation();
  const { canEdit } = useAbilities();
  const { params, preview } = useSearchView();
  const results = useSearchResults(params);
  const { page, error, fetching, retry } = results;
  const onPage = page?.edges.map(({ node }) => node.id) ?? [];
  const selection = useSelection({ text: params.q, filter: toFilter(params) }, onPage);

  if (error && !fetching) {
    return (
      <Card>
        <Failure error={error} onRetry={retry} />
      </Card>
    );
  }
  // An old empty page says nothing about the search that is under way.
  if (!page || (fetching && onPage.length === 0)) return <Loading />;
  if (onPage.length === 0) {
    return (
      <Card>
        <NoResults />
      </Card>
    );
  }
  return (
    <div className={classes.results} aria-busy={fetching}>
      <Toolbar results={results} selection={canEdit ? selection : undefined} />
      {page.approximate && (
        <p className={classes.approximate}>{t("search.approximate", { text: params.q ?? "" })}</p>
      )}
      <ul aria-label={t("search.results")}>
        {page.edges.map((hit) => {
          const { id } = hit.node;
          return (
            <Hit
              key={id}
              hit={hit}
              isPreviewed={id === params.selected}
              isTicked={selection.ids.includes(id)}
              onPreview={() => preview(id === params.selected ? undefined : id)}
              onTick={canEdit ? () => selection.toggle(id) : undefined}
            />
          );
        })}
      </ul>
      <Pager results={results} />
    </div>
  );
}

function Pager({ results: { page, fetching } }: { results: SearchResults }) {
  const { t } = useTranslation();
  const { params, show } = useSearchView();
  if (!page) return null;
  const cursors = params.after ?? [];
  const nextCursor = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  if (cursors.length === 0 && !nextCursor) return null;

  const skipped = cursors.length * PAGE_SIZE;
  const turnTo = (after: string[]) => {
    // While a page loads, the cursor at hand is still the last page's.
    if (!fetching) show({ ...params, after, selected: undefined });
  };
  return (
    <CardFooter>
      {t("paging.range", {
        from: skipped + 1,
        to: skipped + page.edges.length,
        total: page.totalCount,
      })}
      <Group gap="sm">
        <Button
          variant="default"
          disabled={cursors.length === 0}
          onClick={() => turnTo(cursors.slice(0, -1))}
        >
          {t("paging.previous")}
        </Button>
        <Button
          variant="default"
          disabled={!nextCursor}
          onClick={() => nextCursor && turnTo([...cursors, nextCursor])}
        >
          {t("paging.next")}
        </Button>
      </Group>
    </CardFooter>
  );
}
