import { hotkeysCoreFeature, syncDataLoaderFeature } from "@headless-tree/core";
import { useTree } from "@headless-tree/react";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import outline from "../../browse/browse.module.css";
import { useMapView } from "../useMapView";
import { useWording } from "../useWording";
import { RowContent } from "./RowContent";
import { largestGroupKey, ROOT, type Row, rowsOf } from "./rows";
import classes from "./tree.module.css";
import { useBranches } from "./useBranches";

const ROW_HEIGHT = 28;
const INDENT = 14;

export function MapTree() {
  const { t } = useTranslation();
  const { path, selected, measure, choose } = useMapView();
  const { name, spoken } = useWording();
  const scroller = useRef<HTMLDivElement>(null);
  const [expandedItems, setExpandedItems] = useState<string[]>([]);
  const [whole, setWhole] = useState<string[]>([]);
  const open = useMemo(() => [ROOT, ...expandedItems], [expandedItems]);
  const { branches, loadMore } = useBranches(open);

  const zoomedKey = path.join("/");
  const currentKey = selected ? `${zoomedKey}/${selected}` : zoomedKey;
  // The tree starts unfolded where the map is opened, so that it too shows some tables.
  const [hasMoved, setHasMoved] = useState(false);
  if (currentKey && !hasMoved) setHasMoved(true);
  const shownKey = hasMoved ? zoomedKey : largestGroupKey(branches);
  useEffect(() => {
    const steps = shownKey.split("/").filter(Boolean);
    const above = steps.map((_, depth) => steps.slice(0, depth + 1).join("/"));
    setExpandedItems((keys) => [...new Set([...keys, ...above])]);
  }, [shownKey]);

  const { rows, children } = useMemo(() => {
    const current = currentKey.split("/");
    const listed = open.map(
      (key) =>
        [key, rowsOf(key, branches[key], { isWhole: whole.includes(key), current })] as const,
    );
    return {
      rows: new Map(listed.flatMap(([, rows]) => rows)),
      children: new Map(listed.map(([key, rows]) => [key, rows.map(([child]) => child)])),
    };
  }, [open, branches, whole, currentKey]);
  const areaAt = (key: string) => {
    const row = rows.get(key);
    return row?.kind === "area" ? row.area : undefined;
  };

  const tree = useTree<string>({
    rootItemId: ROOT,
    state: { expandedItems },
    setExpandedItems,
    getItemName: (item) => item.getId(),
    isItemFolder: (item) => areaAt(item.getId())?.isAsset === false,
    dataLoader: { getItem: (key) => key, getChildren: (key) => children.get(key) ?? [] },
    features: [syncDataLoaderFeature, hotkeysCoreFeature],
  });
  // The tree reads its children, but does not watch them.
  useLayoutEffect(() => tree.rebuildTree(), [tree, children]);

  const items = tree.getItems();
  const focused = items.findIndex((item) => item.isFocused());
  const tabStop = Math.max(0, focused);
  const virtual = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    // The row that takes the focus must exist, also when it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
  });

  const current = items.findIndex((item) => item.getId() === currentKey);
  const isListed = current >= 0;
  // Not on `current` itself, or unfolding rows above it would scroll.
  useEffect(() => {
    if (isListed) virtual.scrollToIndex(current);
  }, [currentKey, isListed]);

  function activate(row: Row) {
    if (row.kind === "area") return choose(row);
    if (row.kind === "loading") return;
    const isFolded = row.kind === "more" && row.branch !== ROOT && !whole.includes(row.branch);
    return isFolded ? setWhole([...whole, row.branch]) : loadMore(row.branch);
  }

  return (
    <div ref={scroller} className={outline.scroller}>
      <div
        {...tree.getContainerProps(t("map.tree.title"))}
        style={{ height: virtual.getTotalSize() }}
      >
        {virtual.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          const row = item && rows.get(item.getId());
          if (!item || !row) return null;
          const area = areaAt(item.getId());
          const Chevron = item.isExpanded() ? ChevronDown : ChevronRight;
          const props = {
            ...item.getProps(),
            "aria-label": area && spoken(area),
            "aria-selected": index === current,
            tabIndex: index === tabStop ? 0 : -1,
            className: `${outline.item} ${classes.row}`,
            title: area && spoken(area),
            style: { top: start, paddingLeft: item.getItemMeta().level * INDENT },
            onClick() {
              item.setFocused();
              activate(row);
            },
          };
          return (
            <button key={item.getId()} type="button" {...props} data-kind={row.kind}>
              <span
                className={outline.chevron}
                aria-hidden
                onClick={(event) => {
                  if (!item.isFolder()) return;
                  event.stopPropagation();
                  if (item.isExpanded()) item.collapse();
                  else item.expand();
                }}
              >
                {item.isFolder() && <Chevron size={14} />}
              </span>
              <RowContent row={row} name={area && name(area)} measure={measure} />
            </button>
          );
        })}
      </div>
    </div>
  );
}
