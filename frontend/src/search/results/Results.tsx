import { Button, Group, NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { HitFragment } from "../../gql/graphql";
import { useAbilities } from "../../session/useAbilities";
import { Card, CardFooter } from "../../ui/Card";
import { Loading } from "../../ui/States";
import type { RowProps } from "../../ui/Virtual";
import { VirtualList } from "../../ui/Virtual";
import { toFilter } from "../filters";
import { PAGE_SIZES } from "../params";
import { useSearchView } from "../useSearchView";
import { Hit } from "./Hit";
import { Failure, NoResults } from "./NoResults";
import classes from "./Results.module.css";
import { Toolbar } from "./Toolbar";
import { type SearchResults, useSearchResults } from "./useSearchResults";
import { useSelection } from "./useSelection";

export function Results() {
  const { t } = useTranslation();
  const { canEdit, canTag } = useAbilities();
  const canChange = canEdit || canTag;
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
  const draw = (hit: HitFragment, row?: RowProps) => {
    const { id } = hit.node;
    return (
      <Hit
        key={id}
        hit={hit}
        row={row}
        isPreviewed={id === params.selected}
        isTicked={selection.ids.includes(id)}
        onPreview={() => preview(id === params.selected ? undefined : id)}
        onTick={canChange ? () => selection.toggle(id) : undefined}
      />
    );
  };
  return (
    <div className={classes.results} aria-busy={fetching}>
      <Toolbar results={results} selection={canChange ? selection : undefined} />
      {page.approximate && (
        <p className={classes.approximate}>{t("search.approximate", { text: params.q ?? "" })}</p>
      )}
      {page.edges.length > Number(PAGE_SIZES[0]) ? (
        <VirtualList
          label={t("search.results")}
          items={page.edges}
          keyOf={({ node }) => node.id}
          rowHeight={90}
        >
          {draw}
        </VirtualList>
      ) : (
        <ul aria-label={t("search.results")}>{page.edges.map((hit) => draw(hit))}</ul>
      )}
      <Pager results={results} />
    </div>
  );
}

function Pager({ results: { page, size, fetching } }: { results: SearchResults }) {
  const { t } = useTranslation();
  const { params, show, change } = useSearchView();
  if (!page) return null;
  const cursors = params.after ?? [];
  const nextCursor = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  if (cursors.length === 0 && page.totalCount <= Number(PAGE_SIZES[0])) return null;

  const skipped = cursors.length * size;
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
        <NativeSelect
          aria-label={t("search.pageSize")}
          data={PAGE_SIZES.map((value) => ({ value, label: t("search.perPage", { size: value }) }))}
          value={size}
          onChange={({ currentTarget }) =>
            change({ size: PAGE_SIZES[currentTarget.selectedIndex] })
          }
        />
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
