import { Button, NativeSelect } from "@mantine/core";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePagedList } from "../api/usePagedList";
import { isRole } from "../entity/roles";
import { graphql } from "../gql";
import type { SearchFilter } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { FilterInput } from "../ui/FilterInput";
import { EmptyState } from "../ui/States";
import { AssetTable } from "./AssetTable";
import classes from "./browse.module.css";
import { useNarrowing } from "./useNarrowing";

const FoundAssetsDocument = graphql(`
  query FoundAssets($text: String, $filter: SearchFilter!, $after: String, $language: String) {
    search(text: $text, filter: $filter, first: 100, after: $after) {
      totalCount
      nodes { ...AssetLine }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const FoundKindsDocument = graphql(`
  query FoundKinds($filter: SearchFilter!) {
    search(filter: $filter, first: 1) { facets(fields: [ROLE]) { field values { value count } } }
  }
`);

type Props = {
  title: string;
  filter: SearchFilter;
  firstTags?: Set<string>;
  empty: ReactNode;
};

/** All that meets a filter, to be narrowed by words and by kind. */
export function FoundAssets({ title, filter, firstTags, empty }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const { q, role, narrow } = useNarrowing();
  const list = usePagedList(
    FoundAssetsDocument,
    { text: q, filter: role ? { ...filter, roles: [role] } : filter, language: useLanguage() },
    (data) => data.search,
  );
  const [{ data }] = useQuery({ query: FoundKindsDocument, variables: { filter } });
  const kinds = (data?.search.facets.find(({ field }) => field === "ROLE")?.values ?? []).flatMap(
    ({ value, count }) =>
      isRole(value) ? { value, label: `${t(`roles.${value}`)} (${format.number(count)})` } : [],
  );

  const header = (
    <>
      <h2>{title}</h2>
      {list.items && <Count value={list.totalCount} />}
      <div className={classes.narrowing}>
        {kinds.length > 1 && (
          <NativeSelect
            aria-label={t("browse.kind")}
            data={[{ value: "", label: t("browse.everyKind") }, ...kinds]}
            value={role ?? ""}
            onChange={({ currentTarget: { value } }) =>
              narrow({ role: isRole(value) ? value : undefined })
            }
          />
        )}
        <FilterInput label={t("browse.filterList")} value={q} onChange={(q) => narrow({ q })} />
      </div>
    </>
  );
  const filteredOut = (
    <EmptyState icon={SearchX} title={t("browse.filteredOut")} isFiltered>
      <Button variant="default" onClick={() => narrow({ q: undefined, role: undefined })}>
        {t("actions.clearFilters")}
      </Button>
    </EmptyState>
  );
  return (
    <Card header={header}>
      <AssetTable {...{ list, firstTags }} label={title} empty={q || role ? filteredOut : empty} />
    </Card>
  );
}
