import { Link, type LinkProps } from "@tanstack/react-router";
import { ChevronDown, ChevronRight, type LucideIcon } from "lucide-react";
import { useEffect, useLayoutEffect } from "react";
import { useFormat } from "../i18n/useFormat";
import { useUnfolded } from "../ui/useUnfolded";
import classes from "./browse.module.css";
import { type Branch, type Outline, ROOT } from "./outline";
import { useTreeRows } from "./useTreeRows";

const INDENT = 12;

export type TreeItem = Branch & {
  icon: LucideIcon;
  count?: number | null;
  /** Without it the item is a heading, which only folds. */
  link?: LinkProps;
  startsOpen?: boolean;
};

type Props = {
  label: string;
  outline: Outline<TreeItem>;
  currentId?: string;
  /** The filter in force, whose matches are all unfolded. */
  find?: string;
};

export function OutlineTree({ label, outline, currentId = "", find }: Props) {
  const format = useFormat();
  const [expandedItems, setExpandedItems] = useUnfolded(find ? undefined : label, () =>
    [...outline.items.values()].filter((it) => find || it.startsOpen).map(({ id }) => id),
  );
  const { scroller, tree, items, virtual, tabStop } = useTreeRows(
    {
      rootItemId: ROOT,
      state: { expandedItems },
      setExpandedItems,
      getItemName: (item) => outline.items.get(item.getId())?.label ?? "",
      isItemFolder: (item) => outline.childrenOf(item.getId()).length > 0,
      dataLoader: { getItem: (id) => id, getChildren: outline.childrenOf },
    },
    currentId,
  );
  // The tree reads both, but does not watch them.
  useLayoutEffect(() => tree.rebuildTree(), [tree, outline, expandedItems]);

  const above = JSON.stringify([currentId, ...outline.ancestorsOf(currentId)]);
  useEffect(() => setExpandedItems((ids) => [...new Set([...ids, ...JSON.parse(above)])]), [above]);

  return (
    <div ref={scroller} className={classes.scroller}>
      <div {...tree.getContainerProps(label)} style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          const data = outline.items.get(item?.getId() ?? "");
          if (!item || !data) return null;
          const toggle = () => (item.isExpanded() ? item.collapse() : item.expand());
          const Chevron = item.isExpanded() ? ChevronDown : ChevronRight;
          const props = {
            ...item.getProps(),
            "aria-label": undefined,
            "aria-selected": data.id === currentId,
            tabIndex: index === tabStop ? 0 : -1,
            className: classes.item,
            title: data.label,
            style: { top: start, paddingLeft: item.getItemMeta().level * INDENT },
            onClick() {
              item.setFocused();
              if (!data.link) toggle();
            },
            children: (
              <>
                <span
                  className={classes.chevron}
                  aria-hidden
                  onClick={(event) => {
                    event.preventDefault();
                    if (data.link) toggle();
                  }}
                >
                  {item.isFolder() && <Chevron size={14} />}
                </span>
                <data.icon size={14} />
                <span className={classes.label}>{data.label}</span>{" "}
                {typeof data.count === "number" && <small>{format.number(data.count)}</small>}
              </>
            ),
          };
          return data.link ? (
            <Link
              key={data.id}
              {...data.link}
              search={{ find }}
              activeOptions={{ exact: true }}
              {...props}
            />
          ) : (
            <button key={data.id} type="button" {...props} />
          );
        })}
      </div>
    </div>
  );
}
