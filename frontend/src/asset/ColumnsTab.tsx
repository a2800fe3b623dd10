import { Button, Progress, SegmentedControl, TextInput } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Search, SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { usePagedList } from "../api/usePagedList";
import { descriptionIn } from "../entity/labels";
import { graphql } from "../gql";
import type { ColumnRowFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { Card } from "../ui/Card";
import { Paged } from "../ui/Paged";
import { EmptyState } from "../ui/States";
import { useAsset } from "./assetQuery";
import classes from "./Columns.module.css";
import { ColumnsTable } from "./ColumnsTable";
import { COLUMN_SUBSETS, type ColumnSubset } from "./tabs";

const ColumnsDocument = graphql(`
  query Columns($id: ID!, $after: String, $language: String) {
    entity(id: $id) {
      id
      columns(first: 100, after: $after) {
        totalCount
        nodes { ...ColumnRow }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

/** What the table shows for a column, so a borrowed description counts. */
const meaningOf = (column: ColumnRowFragment, language: string) =>
  descriptionIn(column, language) || column.inheritedDescription?.text;

function matches(column: ColumnRowFragment, text: string, subset: ColumnSubset, language: string) {
  const meaning = meaningOf(column, language);
  if (subset === "tagged" && column.classifications.length === 0) return false;
  if (subset === "undocumented" && meaning) return false;
  return [column.name, column.displayName, meaning]
    .join("\n")
    .toLowerCase()
    .includes(text.toLowerCase());
}

export function ColumnsTab() {
  const { t } = useTranslation();
  const { id } = useAsset();
  const navigate = useNavigate({ from: "/asset/$id/" });
  const { only: subset = "all" } = useSearch({ from: "/shell/asset/$id/" });
  const [text, setText] = useState("");
  const language = useLanguage();
  const list = usePagedList(ColumnsDocument, { id, language }, (data) => data.entity?.columns);

  // A filter must see every column, not only the pages read so far.
  const needsMore = (text !== "" || subset !== "all") && list.hasMore;
  useEffect(() => {
    if (needsMore && !list.loading && !list.error) list.loadMore();
  }, [needsMore, list]);

  const showSubset = (only: ColumnSubset) =>
    navigate({
      search: (params) => ({ ...params, only: only === "all" ? undefined : only }),
      replace: true,
      resetScroll: false,
    });

  function clearFilters() {
    setText("");
    showSubset("all");
  }

  const toolbar = (
    <>
      <TextInput
        className={classes.find}
        aria-label={t("columns.find")}
        placeholder={t("columns.find")}
        leftSection={<Search size={14} />}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <SegmentedControl
        aria-label={t("columns.subset")}
        data={COLUMN_SUBSETS.map((value) => ({ value, label: t(`columns.subsets.${value}`) }))}
        value={subset}
        onChange={showSubset}
      />
      {list.items && !list.hasMore && <Documented columns={list.items} />}
    </>
  );

  return (
    <Card header={toolbar}>
      <Paged list={list}>
        {(columns) => {
          const shown = columns.filter((column) => matches(column, text.trim(), subset, language));
          if (shown.length > 0 || needsMore) return <ColumnsTable tableId={id} columns={shown} />;
          return (
            <EmptyState icon={SearchX} title={t("columns.noMatch")} isFiltered>
              <Button variant="default" onClick={clearFilters}>
                {t("search.clearFilters")}
              </Button>
            </EmptyState>
          );
        }}
      </Paged>
    </Card>
  );
}

function Documented({ columns }: { columns: ColumnRowFragment[] }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const documented = columns.filter((column) => meaningOf(column, language)).length;
  return (
    <div className={classes.documented}>
      <Progress w={80} size={6} value={(100 * documented) / (columns.length || 1)} aria-hidden />
      {t("columns.documented", { documented, total: columns.length })}
    </div>
  );
}
