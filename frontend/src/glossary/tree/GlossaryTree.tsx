import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../../session/useAbilities";
import { describeError } from "../../ui/describeError";
import { InlineError, Loading } from "../../ui/States";
import { useCommand } from "../commands";
import { ROOT } from "./folders";
import { TreeRow } from "./TreeRow";
import classes from "./tree.module.css";
import { type Item, useGlossaryTree } from "./useGlossaryTree";

const ROW_HEIGHT = 28;

type Props = { hidden: boolean; selectedId: string | undefined; trail: string[] };

export function GlossaryTree({ hidden, selectedId, trail }: Props) {
  const { t } = useTranslation();
  const { canManageGlossary } = useAbilities();
  const command = useCommand();
  const navigate = useNavigate();
  const scroller = useRef<HTMLDivElement>(null);
  const { tree, contents, error, reload, showMore } = useGlossaryTree(trail, (index) =>
    virtualizer.scrollToIndex(index),
  );
  const items: Item[] = tree.getItems();
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
    useFlushSync: false,
  });
  const drawn = virtualizer.getVirtualItems();

  const selected = items.find((item) => selectedId && item.getItemData().entry?.id === selectedId);
  useEffect(() => {
    if (selected && !hidden) virtualizer.scrollToIndex(selected.getItemMeta().index);
  }, [selected, hidden, virtualizer]);

  // Tab must find a way in, though the row that had the focus was moved or scrolled away.
  const focusedKey = tree.getState().focusedItem;
  const drawnItems = drawn.flatMap(({ index }) => items[index] ?? []);
  const entrance =
    drawnItems.find((item) => item.getId() === focusedKey) ??
    drawnItems.find((item) => item === selected) ??
    drawnItems[0];

  function open(item: Item) {
    const node = item.getItemData();
    if (node.kind === "more") return showMore(node.folderId);
    if (!item.isExpanded()) item.expand();
    navigate({ to: "/glossary/$id", params: { id: node.entry.id } });
  }

  function handleKey(item: Item, event: KeyboardEvent) {
    const { entry, folderId } = item.getItemData();
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (event.key === "Enter" || event.key === " ") open(item);
    else if (!entry || !canManageGlossary || !isPlain) return;
    // The physical key, since an input method may have taken the letter.
    else if (event.code === "KeyM" && entry.role !== "GLOSSARY") {
      command({ kind: "move", entry, from: folderId });
    } else if (event.key === "F2") command({ kind: "rename", entry });
    else if (event.key === "Delete") command({ kind: "delete", entry });
    else return;
    event.preventDefault();
  }

  return (
    <div ref={scroller} className={classes.scroller} hidden={hidden}>
      {error !== undefined && (
        <div className={classes.failure}>
          <InlineError>{describeError(error, t)}</InlineError>
          <Button variant="default" onClick={reload}>
            {t("states.retry")}
          </Button>
        </div>
      )}
      {!contents[ROOT] && error === undefined && <Loading />}
      {items.length > 0 && (
        <div
          {...tree.getContainerProps(t("glossary.all"))}
          style={{ height: virtualizer.getTotalSize(), paddingTop: drawn[0]?.start }}
        >
          {drawnItems.map((item) => (
            <TreeRow
              key={item.getId()}
              item={item}
              isSelected={selectedId !== undefined && item.getItemData().entry?.id === selectedId}
              isEntrance={item === entrance}
              isMovable={canManageGlossary && item.getItemMeta().level > 0}
              onOpen={() => open(item)}
              onKeyDown={(event) => handleKey(item, event)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
