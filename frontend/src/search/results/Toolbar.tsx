import { ActionIcon, Button, Checkbox, NativeSelect } from "@mantine/core";
import { X } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { CsvButton } from "../CsvButton";
import { useSearchView } from "../useSearchView";
import classes from "./Results.module.css";
import type { SearchResults } from "./useSearchResults";
import type { Selection } from "./useSelection";

const BulkActions = lazy(() => import("./BulkActions"));

const SORTS = {
  best: "",
  name: "name",
  nameDescending: "-name",
  changed: "-__modificationTimestamp",
  created: "-__timestamp",
};

type Props = { results: SearchResults; selection: Selection | undefined };

export function Toolbar({ results: { page, fetching, readCsv }, selection }: Props) {
  const { t } = useTranslation();
  const total = page?.totalCount ?? 0;
  const count = selection?.isAll ? total : (selection?.ids.length ?? 0);
  return (
    <div className={classes.toolbar} data-selecting={count > 0 || undefined}>
      {selection && (
        <Checkbox
          aria-label={t("search.bulk.page")}
          checked={selection.hasPage}
          indeterminate={count > 0 && !selection.hasPage}
          onChange={selection.togglePage}
        />
      )}
      <p role="status">
        {count > 0 ? t("search.bulk.count", { count }) : t("search.count", { count: total })}
      </p>
      {selection && count > 0 ? (
        <>
          {!selection.isAll && count < total && (
            <Button variant="subtle" px="sm" disabled={fetching} onClick={selection.takeAll}>
              {t("search.bulk.all", { count: total })}
            </Button>
          )}
          <div className={classes.actions}>
            <Suspense>
              <BulkActions targets={selection.targets} />
            </Suspense>
            <ActionIcon
              aria-label={t("search.bulk.clear")}
              title={t("search.bulk.clear")}
              onClick={selection.clear}
            >
              <X />
            </ActionIcon>
          </div>
        </>
      ) : (
        <div className={classes.actions}>
          <Sorting />
          <CsvButton read={readCsv} />
        </div>
      )}
    </div>
  );
}

function Sorting() {
  const { t } = useTranslation();
  const { params, change } = useSearchView();
  const { sort = "" } = params;
  const names = Object.keys(SORTS) as (keyof typeof SORTS)[];
  const choices = names.map((name) => ({ value: SORTS[name], label: t(`search.sorts.${name}`) }));
  const isOffered = choices.some(({ value }) => value === sort);
  return (
    <NativeSelect
      aria-label={t("search.sort")}
      data={isOffered ? choices : [...choices, { value: sort, label: t("search.sorts.saved") }]}
      value={sort}
      onChange={(event) => change({ sort: event.currentTarget.value || undefined })}
    />
  );
}
