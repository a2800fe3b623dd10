import { Button, Progress, SegmentedControl } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { hasDraft } from "../../entity/edit/drafts";
import { descriptionIn } from "../../entity/labels";
import { useAsOf } from "../../entity/viewpoint";
import { useLanguage } from "../../i18n/useLanguage";
import { Card, CardFooter } from "../../ui/Card";
import { FilterInput } from "../../ui/FilterInput";
import { Paged } from "../../ui/Paged";
import { EmptyState } from "../../ui/States";
import { useAsset } from "../assetQuery";
import { DictionarySheet } from "../DictionarySheet";
import { type AssetParams, COLUMN_SUBSETS, type ColumnSubset } from "../params";
import { useSuggestionsWithin } from "../SuggestedTags";
import { StatisticsNote } from "../statistics/StatisticsNote";
import classes from "./Columns.module.css";
import { ColumnsTable } from "./ColumnsTable";
import { allColumns, type Column, columnRows } from "./columnRows";
import { useColumns } from "./useColumns";

/** What the table shows for a column, so a borrowed description counts. */
const meaningOf = (column: Column, language: string) =>
  descriptionIn(column, language) || column.inheritedDescription?.text;

function matches(column: Column, text: string, subset: ColumnSubset, language: string) {
  // A row that is being edited stays, whatever others do to it.
  if (hasDraft(column.id)) return true;
  const meaning = meaningOf(column, language);
  if (subset === "tagged" && column.classifications.length === 0) return false;
  if (subset === "undocumented" && meaning) return false;
  const terms = column.terms.flatMap(({ name, displayName }) => [name, displayName]);
  const tags = column.classifications.map(({ typeName }) => typeName);
  return [column.name, column.displayName, meaning, ...terms, ...tags]
    .join("\n")
    .toLowerCase()
    .includes(text.toLowerCase());
}

export function ColumnsTab() {
  const { t } = useTranslation();
  const { id, role } = useAsset();
  const language = useLanguage();
  const navigate = useNavigate({ from: "/asset/$id/" });
  const { only = "all", find, open = [] } = useSearch({ from: "/shell/asset/$id/" });
  const list = useColumns(id);
  const suggestions = useSuggestionsWithin(id);
  const measured = useAsOf()
    ? []
    : allColumns(list.items ?? []).flatMap((it) => it.statistics ?? []);
  const isFiltered = find !== undefined || only !== "all";
  const passes = (column: Column) => matches(column, find ?? "", only, language);

  const show = (change: AssetParams) =>
    navigate({ search: (params) => ({ ...params, ...change }), replace: true, resetScroll: false });
  const toggle = (field: string) =>
    show({ open: open.includes(field) ? open.filter((it) => it !== field) : [...open, field] });

  const toolbar = (
    <>
      <FilterInput
        className={classes.find}
        label={t("columns.find")}
        value={find}
        onChange={(text) => show({ find: text })}
      />
      <SegmentedControl
        aria-label={t("columns.subset")}
        data={COLUMN_SUBSETS.map((value) => ({ value, label: t(`columns.subsets.${value}`) }))}
        value={only}
        onChange={(subset) => show({ only: subset === "all" ? undefined : subset })}
      />
      <div className={classes.tools}>
        {list.items && !list.hasMore && <Documented columns={allColumns(list.items)} />}
        {role !== "COLUMN" && <DictionarySheet />}
      </div>
    </>
  );

  return (
    <Card header={toolbar}>
      <Paged list={list}>
        {(columns) => {
          const rows = columnRows(columns, open, isFiltered ? passes : undefined);
          if (rows.length > 0 || list.hasMore) {
            return (
              <ColumnsTable
                rows={rows}
                suggestions={suggestions}
                onToggle={isFiltered ? undefined : toggle}
              />
            );
          }
          return (
            <EmptyState icon={SearchX} title={t("columns.noMatch")} isFiltered>
              <Button variant="default" onClick={() => show({ find: undefined, only: undefined })}>
                {t("actions.clearFilters")}
              </Button>
            </EmptyState>
          );
        }}
      </Paged>
      {measured.length > 0 && (
        <CardFooter>
          <StatisticsNote of={measured} />
        </CardFooter>
      )}
    </Card>
  );
}

function Documented({ columns }: { columns: Column[] }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const documented = columns.filter((column) => meaningOf(column, language)).length;
  return (
    <div className={classes.documented}>
      <Progress w={64} size={6} value={(100 * documented) / (columns.length || 1)} aria-hidden />
      {t("columns.documented", { documented, total: columns.length })}
    </div>
  );
}
