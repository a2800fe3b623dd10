import { read } from "../../api/send";
import { usePagedList } from "../../api/usePagedList";
import { graphql } from "../../gql";
import type { RunQueryQuery, SheetLanguage } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";

const RunQueryDocument = graphql(`
  query RunQuery(
    $text: String!, $isGiven: Boolean!, $includeDeleted: Boolean!, $after: String, $language: String
  ) {
    query(text: $text, includeDeleted: $includeDeleted, first: 100, after: $after) @include(if: $isGiven) {
      totalCount
      nodes { ...EntityRow }
      columns
      rows { value entities { ...EntityTitle } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const QueryCsvDocument = graphql(`
  query QueryCsv($text: String!, $includeDeleted: Boolean!, $language: SheetLanguage!) {
    query(text: $text, includeDeleted: $includeDeleted, first: 1) {
      csv(language: $language) { name contentType base64 }
    }
  }
`);

type Answer = NonNullable<RunQueryQuery["query"]>;

export type TableRow = { columns: string[]; cells: Answer["rows"][number] };

/** A query gives either entities or, with `select`, a table. */
export type QueryRow = { entity: Answer["nodes"][number] } | TableRow;

function pageOf({ query }: RunQueryQuery) {
  if (!query) return undefined;
  const { columns, totalCount, pageInfo } = query;
  const nodes: QueryRow[] = [
    ...query.nodes.map((entity) => ({ entity })),
    ...query.rows.map((cells) => ({ columns, cells })),
  ];
  return { totalCount, pageInfo, nodes };
}

export function useQueryRows(text: string, includeDeleted: boolean) {
  const variables = { text, isGiven: text !== "", includeDeleted, language: useLanguage() };
  return {
    list: usePagedList(RunQueryDocument, variables, pageOf),
    readCsv: async (language: SheetLanguage) =>
      (await read(QueryCsvDocument, { text, includeDeleted, language })).query.csv,
  };
}
