import { ActionIcon } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ArrowLeft, ArrowRight, ChevronDown, ChevronRight, SquareFunction } from "lucide-react";
import { useTranslation } from "react-i18next";
import { About } from "../../entity/About";
import { DisplayName } from "../../entity/DisplayName";
import { EditableTags, EditableTerms } from "../../entity/edit/EditableChips";
import { EditableDescription } from "../../entity/edit/EditableDescription";
import { masksRange } from "../../entity/masks";
import { useAsOf, useEditable } from "../../entity/viewpoint";
import type { SuggestionFragment } from "../../gql/graphql";
import table from "../../ui/table.module.css";
import { VirtualBody } from "../../ui/Virtual";
import { useAsset } from "../assetQuery";
import { SuggestedTags } from "../SuggestedTags";
import { StatisticsLine } from "../statistics/StatisticsLine";
import classes from "./Columns.module.css";
import type { Column, ColumnRow } from "./columnRows";

const INDENT_PX = 14;

type Props = {
  rows: ColumnRow[];
  suggestions: SuggestionFragment[];
  /** Absent while a filter decides what is unfolded. */
  onToggle: ((id: string) => void) | undefined;
};

export function ColumnsTable({ rows, suggestions, onToggle }: Props) {
  const { t } = useTranslation();
  const editable = useEditable("TAG");
  const asOf = useAsOf();
  const anyTerms = rows.some(({ column }) => column.terms.length > 0);
  const anyTags =
    suggestions.length > 0 || rows.some(({ column }) => column.classifications.length > 0);
  const folds = rows.some(({ unfolded }) => unfolded !== undefined);
  const longestName = rows.reduce(
    (most, it) => Math.max(most, it.column.name.length + 2 * it.depth),
    8,
  );
  const chipsHeader = (label: string, isUsed: boolean) =>
    (isUsed || editable) && (
      <th scope="col" className={isUsed ? classes.chipsUsed : classes.chipsUnused}>
        {label}
      </th>
    );
  return (
    <table
      className={`${table.table} ${classes.table}`}
      aria-label={t("asset.tabs.columns")}
      data-folds={folds || undefined}
    >
      <thead>
        <tr>
          <th scope="col" style={{ width: Math.min(longestName, 26) * 7.3 + (folds ? 44 : 28) }}>
            {t("roles.COLUMN")}
          </th>
          <th scope="col" className={classes.type}>
            {t("columns.type")}
          </th>
          <th scope="col">{t("columns.meaning")}</th>
          {chipsHeader(t("entity.terms"), anyTerms)}
          {chipsHeader(t("entity.tags"), anyTags)}
          <th scope="col" className={classes.lineage}>
            {t("asset.tabs.lineage")}
          </th>
        </tr>
      </thead>
      <VirtualBody items={rows} keyOf={({ column }) => column.id} rowHeight={36}>
        {({ column, ...place }, row) => (
          <About key={column.id} subject={column}>
            <tr {...row} data-reveals>
              <th scope="row" className={classes.name}>
                <Name column={column} {...place} onToggle={onToggle} />
              </th>
              <td className={classes.type}>
                <span title={column.dataType ?? undefined}>{column.dataType}</span>
              </td>
              <td className={classes.meaning}>
                <EditableDescription entity={column} inline />
                {column.statistics && !asOf && (
                  <StatisticsLine statistics={column.statistics} isMasked={masksRange(column)} />
                )}
              </td>
              {(anyTerms || editable) && (
                <td className={classes.chips}>
                  <div>
                    <EditableTerms entity={column} compact />
                  </div>
                </td>
              )}
              {(anyTags || editable) && (
                <td className={classes.chips}>
                  <div>
                    <EditableTags entity={column} compact>
                      <SuggestedTags columnId={column.id} among={suggestions} />
                    </EditableTags>
                  </div>
                </td>
              )}
              <td className={classes.lineage}>
                <div>
                  <LineageCounts column={column} isField={place.depth > 0} />
                  {column.upstreamCount > 0 && <DerivationLink column={column} />}
                </div>
              </td>
            </tr>
          </About>
        )}
      </VirtualBody>
    </table>
  );
}

function Name({
  column,
  depth,
  unfolded,
  unlisted,
  onToggle,
}: ColumnRow & Pick<Props, "onToggle">) {
  const { t } = useTranslation();
  const page = {
    to: "/asset/$id",
    params: { id: column.id },
    search: { asOf: useAsOf() },
  } as const;
  return (
    <div style={{ marginLeft: depth * INDENT_PX }}>
      {unfolded !== undefined && onToggle && (
        <ActionIcon
          size={24}
          aria-label={t("columns.fieldsOf", { name: column.name })}
          aria-expanded={unfolded}
          onClick={() => onToggle(column.id)}
        >
          {unfolded ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
        </ActionIcon>
      )}
      <Link {...page}>{column.name}</Link>
      <DisplayName entity={column} />
      {unlisted > 0 && (
        <Link {...page} className={classes.unlisted}>
          {t("columns.unlisted", { count: unlisted })}
        </Link>
      )}
    </div>
  );
}

function DerivationLink({ column: { id, name } }: { column: Column }) {
  const { t } = useTranslation();
  const label = t("columns.derivationOf", { name });
  return (
    <Link
      to="/asset/$id"
      params={{ id }}
      search={{ tab: "derivation" }}
      aria-label={label}
      title={label}
    >
      <SquareFunction size={16} />
    </Link>
  );
}

function LineageCounts({ column, isField }: { column: Column; isField: boolean }) {
  const { t } = useTranslation();
  const asset = useAsset();
  const asOf = useAsOf();
  const { id, name, upstreamCount: upstream, downstreamCount: downstream } = column;
  if (upstream + downstream === 0) return null;
  const label = t("columns.lineageOf", { name, upstream, downstream });
  return (
    <Link
      to="/asset/$id/lineage"
      params={{ id: isField ? id : asset.id }}
      search={{ level: "columns", selected: id, follow: id, asOf }}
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
