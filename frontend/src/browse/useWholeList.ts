import { useRef } from "react";
import type { PagedList } from "../api/usePagedList";
import { useReadToEnd } from "../api/usePagedList";

/** Reads a list to its end. What it returns keeps its identity while the items do. */
export function useWholeList<Item>(list: PagedList<Item>) {
  const { items, hasMore, error, loadMore } = list;
  useReadToEnd(list);
  const whole = useRef<Item[]>(undefined);
  const isSame = items?.length === whole.current?.length;
  if (!hasMore && !(isSame && items?.every((item, index) => item === whole.current?.[index]))) {
    whole.current = items;
  }
  return { items: whole.current, error, retry: loadMore };
}
