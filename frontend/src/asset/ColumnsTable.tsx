import { Link } from "@tanstack/react-router";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { TermChips } from "../entity/Chips";
import { Description } from "../entity/Description";
import { DisplayName } from "../entity/DisplayName";
import { TagChips } from "../entity/TagChips";
import { graphql } from "../gql";
import type { ColumnRowFragment } from "../gql/graphql";
import { Muted } from "../ui/Facts";
import classes from "./Columns.module.css";

graphql(`
  fragment ColumnRow on Entity {
    id
    name
    dataType
    displayName(language: $language)
    ...EntityDescription
    upstreamCount
    downstreamCount
    ...EntityChips
  }
`);

type Props = { tableId: string; columns: ColumnRowFragment[] };

export function ColumnsTable({ tableId, columns }: Props) {
  const { t } = useTranslation();
  const hasTerms = columns.some(({ terms }) => terms.length > 0);
  const hasTags = columns.some(({ classifications }) => classifications.length > 0);
  return (
    <table className={classes.table} aria-label={t("asset.tabs.columns")}>
      <thead>
        <tr>
          <th scope="col">{t("roles.COLUMN")}</th>
          <th scope="col">{t("columns.type")}</th>
          <th scope="col">{t("columns.meaning")}</th>
          {hasTerms && <th scope="col">{t("entity.terms")}</th>}
          {hasTags && <th scope="col">{t("entity.tags")}</th>}
          <th scope="col">{t("asset.tabs.lineage")}</th>
        </tr>
      </thead>
      <tbody>
        {columns.map((column) => (
          <tr key={column.id}>
            <th scope="row" className={classes.name}>
              <Link to="/asset/$id" params={{ id: column.id }}>
                {column.name}
              </Link>
              <DisplayName entity={column} />
            </th>
            <td className={classes.type}>
              <span title={column.dataType ?? undefined}>{column.dataType}</span>
            </td>
            <td className={classes.meaning}>
              <Description
                entity={column}
                inline
                fallback={<Muted>{t("columns.undescribed")}</Muted>}
              />
            </td>
            {hasTerms && (
              <td className={classes.chips}>
                <TermChips terms={column.terms} />
              </td>
            )}
            {hasTags && (
              <td className={classes.chips}>
                <TagChips tags={column.classifications} holderId={column.id} />
              </td>
            )}
            <td className={classes.lineage}>
              <LineageCounts tableId={tableId} column={column} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function LineageCounts({ tableId, column }: { tableId: string; column: ColumnRowFragment }) {
  const { t } = useTranslation();
  const { id, name, upstreamCount: upstream, downstreamCount: downstream } = column;
  if (upstream + downstream === 0) return null;
  const label = t("columns.lineageOf", { name, upstream, downstream });
  return (
    <Link
      to="/asset/$id/lineage"
      params={{ id: tableId }}
      search={{ level: "columns", selected: id }}
      aria-label={label}
      title={label}
    >
      <span>
        <ArrowLeft size={12} /> {upstream}
      </span>
      <span>
        {downstream} <ArrowRight size={12} />
      </span>
    </Link>
  );
}
