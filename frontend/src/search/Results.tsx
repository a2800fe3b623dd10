import { Button, Group } from "@mantine/core";
import { PackageOpen, SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { EntityList } from "../entity/EntityList";
import { Card, CardFooter } from "../ui/Card";
import { CopyButton } from "../ui/CopyButton";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { hasFacetFilter, type SearchParams } from "./params";
import classes from "./SearchPage.module.css";
import { PAGE_SIZE, type SearchResults } from "./useSearchResults";

const IMPORT_COMMAND = "gazetteer import FILE.zip";

type Props = {
  results: SearchResults;
  params: SearchParams;
  onChange: (params: SearchParams) => void;
};

export function Results(props: Props) {
  const { t } = useTranslation();
  const { page, error, fetching, retry } = props.results;
  if (error) {
    return (
      <Card>
        <ErrorState error={error} onRetry={retry} />
      </Card>
    );
  }
  // An old empty page says nothing about the search that is under way.
  if (!page || (fetching && page.nodes.length === 0)) return <Loading />;
  if (page.nodes.length === 0) {
    return (
      <Card>
        <NoResults {...props} />
      </Card>
    );
  }
  return (
    <Card>
      <EntityList entities={page.nodes} label={t("search.results")} />
      <Pager {...props} />
    </Card>
  );
}

function Pager({ results: { page, fetching }, params, onChange }: Props) {
  const { t } = useTranslation();
  if (!page) return null;
  const cursors = params.after ?? [];
  const nextCursor = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  if (cursors.length === 0 && !nextCursor) return null;

  const skipped = cursors.length * PAGE_SIZE;
  const turnTo = (after: string[]) => {
    // While a page loads, the cursor at hand is still the last page's.
    if (!fetching) onChange({ ...params, after });
  };
  return (
    <CardFooter>
      {t("paging.range", {
        from: skipped + 1,
        to: skipped + page.nodes.length,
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

function NoResults({ params, onChange }: Props) {
  const { t } = useTranslation();
  if (params.after) {
    return (
      <EmptyState icon={SearchX} title={t("search.pastEnd")} isFiltered>
        <Button variant="default" onClick={() => onChange({ ...params, after: undefined })}>
          {t("search.firstPage")}
        </Button>
      </EmptyState>
    );
  }
  if (hasFacetFilter(params)) {
    return (
      <EmptyState icon={SearchX} title={t("search.filteredOut")} isFiltered>
        <Button
          variant="default"
          onClick={() => onChange({ q: params.q, deleted: params.deleted })}
        >
          {t("search.clearFilters")}
        </Button>
      </EmptyState>
    );
  }
  if (params.q) {
    const title = t("search.noMatch", { text: params.q });
    return (
      <EmptyState icon={SearchX} title={title} text={t("search.noMatchHint")} isFiltered>
        <Button variant="default" onClick={() => onChange({})}>
          {t("search.showEverything")}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={PackageOpen} title={t("search.empty")} text={t("search.emptyHint")}>
      <div className={classes.command}>
        <code>{IMPORT_COMMAND}</code>
        <CopyButton text={IMPORT_COMMAND} label={t("copy.command")} />
      </div>
      <p className={classes.commandHint}>{t("search.emptySettings")}</p>
    </EmptyState>
  );
}
