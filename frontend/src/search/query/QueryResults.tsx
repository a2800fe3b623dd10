import { SearchX, SquareTerminal } from "lucide-react";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../../entity/EntityLink";
import { EntityList } from "../../entity/EntityList";
import { ValueView } from "../../entity/values/ValueView";
import { Card } from "../../ui/Card";
import { Paged } from "../../ui/Paged";
import { EmptyState, Loading } from "../../ui/States";
import table from "../../ui/table.module.css";
import { VirtualBody } from "../../ui/Virtual";
import { CsvButton } from "../CsvButton";
import classes from "./query.module.css";
import type { QueryRow, TableRow, useQueryRows } from "./useQueryRows";

const LINKS_IN_A_CELL = 12;

export function QueryResults({ rows }: { rows: ReturnType<typeof useQueryRows> | undefined }) {
  const { t } = useTranslation();
  if (!rows) {
    return (
      <Card>
        <EmptyState
          icon={SquareTerminal}
          title={t("search.query.start")}
          text={t("search.query.shape")}
        />
      </Card>
    );
  }
  const { list, readCsv } = rows;
  if (list.loading && !list.items?.length) return <Loading />;
  const header = list.totalCount > 0 && (
    <div className={classes.summary}>
      <h2 aria-live="polite">{t("search.count", { count: list.totalCount })}</h2>
      <CsvButton read={readCsv} />
    </div>
  );
  return (
    <Card header={header}>
      <Paged list={list}>{(items) => <Rows items={items} />}</Paged>
    </Card>
  );
}

function Rows({ items }: { items: QueryRow[] }) {
  const { t } = useTranslation();
  const entities = items.flatMap((item) => ("entity" in item ? item.entity : []));
  const rows = items.filter((item) => "cells" in item);
  if (entities.length > 0) return <EntityList entities={entities} label={t("search.results")} />;
  if (rows.length > 0) return <ResultTable rows={rows} />;
  return (
    <EmptyState
      icon={SearchX}
      title={t("search.query.nothing")}
      text={t("search.query.nothingHint")}
      isFiltered
    />
  );
}

function ResultTable({ rows }: { rows: TableRow[] }) {
  const { t } = useTranslation();
  const isNumber = (column: number) =>
    typeof rows[0]?.cells[column]?.value === "number" || undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled by keyboard
    <section className={table.scroller} aria-label={t("search.results")} tabIndex={0}>
      <table className={table.table}>
        <thead>
          <tr>
            {[...(rows[0]?.columns ?? []).entries()].map(([column, heading]) => (
              <th key={column} scope="col" data-number={isNumber(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <VirtualBody items={[...rows.entries()]} keyOf={([place]) => String(place)} rowHeight={36}>
          {([place, { cells }], row) => (
            <tr key={place} {...row}>
              {[...cells.entries()].map(([column, cell]) => (
                <td key={column} data-number={isNumber(column)}>
                  <Cell {...cell} />
                </td>
              ))}
            </tr>
          )}
        </VirtualBody>
      </table>
    </section>
  );
}

function Cell({ value, entities }: TableRow["cells"][number]) {
  const { t } = useTranslation();
  if (entities.length === 0) return <ValueView value={value} />;
  const others = entities.length - LINKS_IN_A_CELL;
  return (
    <div className={classes.links}>
      {entities.slice(0, LINKS_IN_A_CELL).map((entity) => (
        <EntityLink key={entity.id} entity={entity} />
      ))}
      {others > 0 && t("paging.others", { count: others })}
    </div>
  );
}
