import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { type CombinedError, type TypedDocumentNode, useClient, useQuery } from "urql";
import { onRefresh } from "./refresh";
import { read } from "./send";

type Page<Item> = {
  /** A log has none. */
  totalCount?: number;
  nodes: Item[];
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
};

export type PagedList<Item> = {
  /** Undefined until the first page has arrived. */
  items: Item[] | undefined;
  totalCount: number;
  hasMore: boolean;
  loading: boolean;
  error: CombinedError | undefined;
  /** Fetches the next page, or the one that failed. */
  loadMore: () => void;
};

type LaterPages<Data> = { key: string; pages: Data[]; loading: boolean; error?: CombinedError };

/**
 * Reads a connection page by page. The query takes its cursor as `$after`.
 * It starts again when the variables change, as they do with the language.
 */
export function usePagedList<Data, Variables extends { after?: string | null }, Item>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pageOf: (data: Data) => Page<Item> | undefined,
): PagedList<Item> {
  const client = useClient();
  const [first, refetchFirst] = useQuery({ query, variables });
  const key = JSON.stringify(variables);
  const [later, setLater] = useState<LaterPages<Data>>({ key, pages: [], loading: false });
  if (later.key !== key) setLater({ key, pages: [], loading: false });

  const pages = first.data && [first.data, ...later.pages].flatMap((data) => pageOf(data) ?? []);
  const last = pages?.at(-1);
  const after = last?.pageInfo.endCursor;

  const loadMore = useCallback(async () => {
    if (!after) return refetchFirst({ requestPolicy: "network-only" });
    setLater(({ pages }) => ({ key, pages, loading: true }));
    const { data, error } = await client
      .query(query, { ...variables, after }, { requestPolicy: "network-only" })
      .toPromise();
    setLater((now) => {
      if (now.key !== key) return now;
      return {
        key,
        pages: data && !error ? [...now.pages, data] : now.pages,
        loading: false,
        error,
      };
    });
  }, [after, client, key, query, refetchFirst, variables]);

  // Each page's cursor comes from the one before, so all are read again in turn.
  const rereadLater = useEffectEvent(async () => {
    const stale = later.pages;
    if (stale.length === 0) return;
    const fresh = [await read(query, variables)];
    for (let page = fresh[0]; page && fresh.length <= stale.length; page = fresh.at(-1)) {
      const pageInfo = pageOf(page)?.pageInfo;
      if (!pageInfo?.hasNextPage) break;
      fresh.push(await read(query, { ...variables, after: pageInfo.endCursor }));
    }
    setLater((now) => (now.pages === stale ? { ...now, pages: fresh.slice(1) } : now));
  });
  useEffect(() => onRefresh(() => rereadLater()), []);

  return {
    items: pages?.flatMap((page) => page.nodes),
    totalCount: last?.totalCount ?? 0,
    hasMore: last?.pageInfo.hasNextPage ?? false,
    loading: first.fetching || later.loading,
    error: later.error ?? first.error,
    loadMore,
  };
}

/** Reads on to the end of a list, or until a page fails. */
export function useReadToEnd(
  { hasMore, loading, error, loadMore }: PagedList<unknown>,
  isWanted = true,
) {
  useEffect(() => {
    if (isWanted && hasMore && !loading && !error) loadMore();
  }, [isWanted, hasMore, loading, error, loadMore]);
}
