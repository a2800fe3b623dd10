import { type PagedList, usePagedList, useReadToEnd } from "../../api/usePagedList";
import { useAsOf } from "../../entity/viewpoint";
import { graphql } from "../../gql";
import { useLanguage } from "../../i18n/useLanguage";
import type { Column } from "./columnRows";

graphql(`
  fragment ColumnFacts on Entity {
    id
    name
    version
    allowedActions
    dataType
    displayName(language: $language)
    ...EntityDescription
    upstreamCount
    downstreamCount
    ...EntityChips
    statistics { ...Statistics }
  }
`);

export const ColumnsDocument = graphql(`
  query Columns($id: ID!, $after: String, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      id
      columns(first: 250, after: $after) {
        totalCount
        pageInfo { hasNextPage endCursor }
        nodes {
          ...ColumnFacts
          columns(first: 100) { totalCount nodes {
            ...ColumnFacts
            columns(first: 100) { totalCount nodes {
              ...ColumnFacts
              columns(first: 100) { totalCount nodes {
                ...ColumnFacts
                columns(first: 1) { totalCount }
              } }
            } }
          } }
        }
      }
    }
  }
`);

/** All of a table's columns, which a filter must see, with three levels of their fields. */
export function useColumns(id: string): PagedList<Column> {
  const variables = { id, language: useLanguage(), asOf: useAsOf() };
  const list = usePagedList(ColumnsDocument, variables, (data) => data.entity?.columns);
  useReadToEnd(list);
  return list;
}
