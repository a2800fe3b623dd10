import { hotkeysCoreFeature, syncDataLoaderFeature, type TreeConfig } from "@headless-tree/core";
import { useTree } from "@headless-tree/react";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";

const ROW_HEIGHT = 28;

/** A tree with keyboard control, which draws only the rows in sight and scrolls to the current one. */
export function useTreeRows(config: TreeConfig<string>, currentId: string) {
  const scroller = useRef<HTMLDivElement>(null);
  const tree = useTree<string>({
    ...config,
    features: [syncDataLoaderFeature, hotkeysCoreFeature],
  });
  const items = tree.getItems();
  const tabStop = Math.max(
    0,
    items.findIndex((item) => item.isFocused()),
  );
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    // The row that takes the focus must exist, also when it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
  });

  const current = items.findIndex((item) => item.getId() === currentId);
  const isListed = current >= 0;
  // Not on `current` itself, or unfolding rows above it would scroll.
  useEffect(() => {
    if (isListed) virtual.scrollToIndex(current);
  }, [currentId, isListed]);

  return { scroller, tree, items, virtual, tabStop };
}
