import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import classes from "./panels.module.css";

const ROW_HEIGHT = { single: 28, double: 48 };

type Props<Item> = {
  label: string;
  items: Item[];
  lines?: keyof typeof ROW_HEIGHT;
  children: (item: Item) => ReactNode;
};

/** A list that may hold thousands, and takes the panel's spare height. */
export function ChoiceList<Item extends { id: string }>({
  label,
  items,
  lines = "single",
  children,
}: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT[lines],
    overscan: 10,
  });
  const shown = rows.getVirtualItems();
  const style = { height: rows.getTotalSize(), paddingTop: shown[0]?.start };
  return (
    <div ref={scroller} className={classes.scroller}>
      <ul className={classes.neighbours} style={style} aria-label={label}>
        {shown.map(({ index }) => {
          const item = items[index];
          return (
            item && (
              <li
                key={item.id}
                style={{ height: ROW_HEIGHT[lines] }}
                aria-posinset={index + 1}
                aria-setsize={items.length}
              >
                {children(item)}
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
