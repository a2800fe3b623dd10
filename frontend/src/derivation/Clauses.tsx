import { Anchor } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { clauseKind } from "../entity/values/SqlValues";
import { graphql } from "../gql";
import type { ClauseFragment } from "../gql/graphql";
import { Fact, Muted } from "../ui/Facts";
import { SqlText } from "../ui/SqlBlock";
import classes from "./Clauses.module.css";

graphql(`
  fragment Clause on SqlClause { name expression line }
`);

const FEW = 12;

type ClauseProps = { expression: string; line?: number | null; alias?: string; isMain?: boolean };

function Clause({ expression, line, alias, isMain }: ClauseProps) {
  const { t } = useTranslation();
  return (
    <div className={classes.clause} data-main={isMain || undefined}>
      <SqlText code={alias ? `${alias} = ${expression}` : expression} />
      {line && <small>{t("sql.line", { line })}</small>}
    </div>
  );
}

type Props = {
  /** The last one first. Without them, only the filters are shown. */
  steps?: (Omit<ClauseFragment, "line"> & { line?: number | null })[];
  filters: ClauseFragment[];
};

/** Rows for `Facts`: a column's expression, those that it builds on, and what decides its rows. */
export function ClauseFacts({ steps, filters }: Props) {
  const { t } = useTranslation();
  const [last, ...earlier] = steps ?? [];
  return (
    <>
      {steps && (
        <Fact label={t("fields.expression")}>
          {last ? <Clause {...last} isMain /> : <Muted>{t("sql.copied")}</Muted>}
        </Fact>
      )}
      {earlier.length > 0 && (
        <Fact label={t("sql.steps")}>
          {[...earlier.entries()].map(([position, step]) => (
            <Clause key={position} {...step} alias={step.name} />
          ))}
        </Fact>
      )}
      {[...new Set(filters.map(({ name }) => name))].map((kind) => (
        <Fact key={kind} label={clauseKind(kind, t)}>
          {[...filters.entries()].map(
            ([position, clause]) => clause.name === kind && <Clause key={position} {...clause} />,
          )}
        </Fact>
      ))}
    </>
  );
}

type FewProps<Item> = { items: Item[]; isIndirect?: boolean; children: (item: Item) => ReactNode };

/** Chips, of which a wide fan shows only the first until asked. */
export function Few<Item extends { id: string }>({ items, isIndirect, children }: FewProps<Item>) {
  const { t } = useTranslation();
  const [isWhole, setIsWhole] = useState(false);
  const shown = isWhole ? items : items.slice(0, FEW);
  return (
    <>
      {shown.map((item) => (
        <span key={item.id} className={classes.chip} data-indirect={isIndirect || undefined}>
          {children(item)}
        </span>
      ))}
      {shown.length < items.length && (
        <Anchor component="button" size="sm" onClick={() => setIsWhole(true)}>
          {t("paging.others", { count: items.length - shown.length })}
        </Anchor>
      )}
    </>
  );
}
