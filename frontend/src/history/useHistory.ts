import { useEffect } from "react";
import { usePagedList } from "../api/usePagedList";
import { graphql } from "../gql";
import type { ChangeFilter } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { writesOf } from "./writes";

graphql(`
  fragment HistoryChange on Change {
    cursor
    time
    actor
    reason
    entityId
    entity { ...EntityTitle }
    kinds
    detailCount
    details(first: $details) { ...ChangeDetail }
  }
`);

const HistoryDocument = graphql(`
  query History($filter: ChangeFilter, $first: Int!, $details: Int!, $after: String, $language: String) {
    history(filter: $filter, first: $first, after: $after) {
      nodes { ...HistoryChange }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

type Size = { first: number; details: number };

/** The writes to an entity and to all that it owns, newest first. */
export function useHistory(id: string, filter: ChangeFilter, size: Size) {
  const variables = { ...size, filter: { ...filter, within: id }, language: useLanguage() };
  const list = usePagedList(HistoryDocument, variables, ({ history }) => history);
  // A page reads a bounded part of the log, and may be empty though more follows.
  const needsMore = list.items?.length === 0 && list.hasMore && !list.loading && !list.error;
  useEffect(() => {
    if (needsMore) list.loadMore();
  }, [needsMore, list]);
  return { ...list, items: needsMore ? undefined : list.items && writesOf(list.items, id) };
}
