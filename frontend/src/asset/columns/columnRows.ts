import type { ColumnFactsFragment } from "../../gql/graphql";

export type Column = ColumnFactsFragment & { columns: { totalCount: number; nodes?: Column[] } };

export type ColumnRow = {
  column: Column;
  depth: number;
  /** Undefined unless its fields have been read. */
  unfolded: boolean | undefined;
  /** Fields that lie too deep or too far to be listed here. Its own page has them. */
  unlisted: number;
};

export const allColumns = (columns: Column[]): Column[] =>
  columns.flatMap((column) => [column, ...allColumns(column.columns.nodes ?? [])]);

/**
 * The rows to draw. Under a filter they are the columns that pass, with all that they lie in,
 * whether those were folded or not.
 */
export function columnRows(
  columns: Column[],
  unfoldedIds: string[],
  passes: ((column: Column) => boolean) | undefined,
  depth = 0,
): ColumnRow[] {
  return columns.flatMap((column) => {
    const { nodes: fields = [], totalCount } = column.columns;
    const inside = columnRows(fields, unfoldedIds, passes, depth + 1);
    if (passes && inside.length === 0 && !passes(column)) return [];
    const isOpen = passes ? inside.length > 0 : unfoldedIds.includes(column.id);
    const unfolded = fields.length > 0 ? isOpen : undefined;
    const row = { column, depth, unfolded, unlisted: totalCount - fields.length };
    return isOpen ? [row, ...inside] : [row];
  });
}
