import { ChevronDown, ChevronRight } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import outline from "../../browse/browse.module.css";
import { useTreeRows } from "../../browse/useTreeRows";
import { useMapView } from "../useMapView";
import { useWording } from "../useWording";
import { RowContent } from "./RowContent";
import { largestGroupKey, ROOT, type Row, rowsOf } from "./rows";
import classes from "./tree.module.css";
import { useBranches } from "./useBranches";

const INDENT = 14;

export function MapTree() {
  const { t } = useTranslation();
  const { path, selected, measure, choose } = useMapView();
  const { name, spoken } = useWording();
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

  const { scroller, tree, items, virtual, tabStop } = useTreeRows(
    {
      rootItemId: ROOT,
      state: { expandedItems },
      setExpandedItems,
      getItemName: (item) => item.getId(),
      isItemFolder: (item) => areaAt(item.getId())?.isAsset === false,
      dataLoader: { getItem: (key) => key, getChildren: (key) => children.get(key) ?? [] },
    },
    currentKey,
  );
  // The tree reads its children, but does not watch them.
  useLayoutEffect(() => tree.rebuildTree(), [tree, children]);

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
            "aria-selected": item.getId() === currentKey,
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
