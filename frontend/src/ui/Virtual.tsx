import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useDeferredValue, useLayoutEffect, useRef, useState } from "react";

/** A shorter list is drawn whole, so that the browser's own find and print see all of it. */
const DRAWN_WHOLE = 100;

/** These fill a window. The rest of a short list follows once they are on screen. */
const DRAWN_FIRST = 20;

/** To be spread on the row's own element, by which it is measured. */
export type RowProps = { ref?: (element: Element | null) => void; "data-index"?: number };

type Props<Item> = {
  items: Item[];
  keyOf: (item: Item) => string;
  rowHeight: number;
  children: (item: Item, row: RowProps) => ReactNode;
};

function useRows<Item, Holder extends HTMLElement>(props: Props<Item>) {
  const { items, keyOf, rowHeight, children } = props;
  const holder = useRef<Holder>(null);
  const [top, setTop] = useState(0);
  const enabled = items.length > DRAWN_WHOLE;
  const most = useDeferredValue(DRAWN_WHOLE, DRAWN_FIRST);
  useLayoutEffect(() => {
    const box = enabled && holder.current?.getBoundingClientRect();
    if (box) setTop(Math.round(box.top + window.scrollY));
  });
  const virtualizer = useWindowVirtualizer({
    enabled,
    count: items.length,
    estimateSize: () => rowHeight,
    getItemKey: (index) => keyOf(items[index] as Item),
    initialOffset: () => window.scrollY,
    overscan: 12,
    scrollMargin: top,
    useFlushSync: false,
  });
  // Its correction would stop the scroll that End or Home began. The browser keeps the place itself.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  if (!enabled) {
    const rows = items.slice(0, most).map((item) => children(item, {}));
    return { holder, rows, above: 0, below: (items.length - rows.length) * rowHeight };
  }
  const drawn = virtualizer.getVirtualItems();
  return {
    holder,
    rows: drawn.map(({ index }) =>
      children(items[index] as Item, { ref: virtualizer.measureElement, "data-index": index }),
    ),
    above: (drawn[0]?.start ?? top) - top,
    below: virtualizer.getTotalSize() - ((drawn.at(-1)?.end ?? top) - top),
  };
}

/** A table's body that draws only the rows near the window. The page itself scrolls. */
export function VirtualBody<Item>(props: Props<Item>) {
  const { holder, rows, above, below } = useRows<Item, HTMLTableSectionElement>(props);
  const gap = (height: number) => height > 0 && <tr aria-hidden data-gap style={{ height }} />;
  return (
    <tbody ref={holder}>
      {gap(above)}
      {rows}
      {gap(below)}
    </tbody>
  );
}

/** The same for a list. */
export function VirtualList<Item>(props: Props<Item> & { label: string; className?: string }) {
  const { holder, rows, above, below } = useRows<Item, HTMLUListElement>(props);
  return (
    <ul
      ref={holder}
      className={props.className}
      aria-label={props.label}
      style={{ paddingTop: above, paddingBottom: below }}
    >
      {rows}
    </ul>
  );
}
