import { useCallback, useState } from "react";
import { type CombinedError, type TypedDocumentNode, useClient, useQuery } from "urql";

type Page<Item> = {
  totalCount: number;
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

  return {
    items: pages?.flatMap((page) => page.nodes),
    totalCount: last?.totalCount ?? 0,
    hasMore: last?.pageInfo.hasNextPage ?? false,
    loading: first.fetching || later.loading,
    error: later.error ?? first.error,
    loadMore,
  };
}
