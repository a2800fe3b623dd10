import {
  dragAndDropFeature,
  hotkeysCoreFeature,
  type ItemInstance,
  syncDataLoaderFeature,
} from "@headless-tree/core";
import { useTree } from "@headless-tree/react";
import { useEffect, useLayoutEffect, useMemo } from "react";
import { useAbilities } from "../../session/useAbilities";
import { useUnfolded } from "../../ui/useUnfolded";
import { namesOf } from "../names";
import { useMove } from "../useMove";
import { ROOT, type TreeNode } from "./folders";
import { useFolders } from "./useFolders";

export type Item = ItemInstance<TreeNode>;

/** Stands for the root, and for a row that has just gone and is not yet out of the tree. */
const NOTHING: TreeNode = { kind: "more", key: ROOT, folderId: ROOT, hidden: 0 };

/** Nothing goes into itself or where it already is, and a glossary goes nowhere. */
function canDrop(item: Item | undefined, target: Item) {
  const { kind, key } = target.getItemData();
  if (!item || kind !== "folder" || key === item.getItemData().folderId) return false;
  return key !== item.getId() && !target.isDescendentOf(item.getId());
}

/** `revealed` are the ids of the folders that must be open for the page's entry to show. */
export function useGlossaryTree(revealed: string[], scrollTo: (index: number) => void) {
  const { canManageGlossary } = useAbilities();
  const { move } = useMove();
  const [expandedItems, setExpandedItems] = useUnfolded("glossary");
  const folders = useFolders(expandedItems);
  const { contents } = folders;
  const nodes = useMemo(
    () => new Map(Object.values(contents).flatMap((list) => list.map((node) => [node.key, node]))),
    [contents],
  );

  const roots = contents[ROOT];
  const wanted = (revealed.length === 0 && roots?.length === 1 ? [roots[0]?.key] : revealed).join();
  useEffect(() => {
    if (wanted) setExpandedItems((open) => [...new Set([...open, ...wanted.split(",")])]);
  }, [wanted]);

  const tree = useTree<TreeNode>({
    features: [syncDataLoaderFeature, hotkeysCoreFeature, dragAndDropFeature],
    rootItemId: ROOT,
    state: { expandedItems },
    setExpandedItems,
    dataLoader: {
      getItem: (key) => nodes.get(key) ?? NOTHING,
      // Two folders that were read at different moments may both claim a category.
      getChildren: (id) =>
        (contents[id] ?? []).flatMap(({ key }) => (nodes.get(key)?.folderId === id ? key : [])),
    },
    getItemName(item) {
      const { entry } = item.getItemData();
      return entry ? namesOf(entry).title : "";
    },
    isItemFolder: (item) => item.getItemData().kind === "folder",
    scrollToItem: (item) => scrollTo(item.getItemMeta().index),
    canReorder: false,
    canDrag: ([item]) =>
      canManageGlossary && ["TERM", "CATEGORY"].includes(item?.getItemData().entry?.role ?? ""),
    canDrop: ([item], target) => canDrop(item, target.item),
    onDrop([item], target) {
      const { entry, folderId } = item?.getItemData() ?? NOTHING;
      const to = target.item.getItemData().entry;
      if (!entry || !to) return;
      target.item.expand();
      move(entry, folderId, to);
    },
  });

  useLayoutEffect(() => tree.rebuildTree(), [tree, contents, expandedItems]);
  return { tree, ...folders };
}
