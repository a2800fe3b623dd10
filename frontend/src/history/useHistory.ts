import { usePagedList, useReadToEnd } from "../api/usePagedList";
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

/** So many changes are read at most in looking for the writes that are wanted. */
const READ_UNASKED = 1000;

type Size = { first: number; details: number; writes: number };

/** The writes to an entity and to all that it owns, newest first. */
export function useHistory(id: string, filter: ChangeFilter, { writes: wanted, ...size }: Size) {
  const variables = { ...size, filter: { ...filter, within: id }, language: useLanguage() };
  const list = usePagedList(HistoryDocument, variables, ({ history }) => history);
  const changes = list.items ?? [];
  const writes = writesOf(changes, id);
  // One write may fill a page, and a page that read a quiet part of the log may be empty.
  const isShort = writes.length < wanted && changes.length < READ_UNASKED;
  useReadToEnd(list, isShort);
  const isKnown = writes.length > 0 || (list.items && !list.hasMore);
  return { ...list, items: isKnown ? writes : undefined };
}
