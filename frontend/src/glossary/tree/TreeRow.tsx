import { ChevronDown, ChevronRight, Ellipsis, GripVertical } from "lucide-react";
import type { KeyboardEvent, MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { RoleIcon } from "../../entity/EntityLink";
import type { TermState } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { type Entry, namesOf } from "../names";
import classes from "./tree.module.css";
import type { Item } from "./useGlossaryTree";

const INDENT_PX = 16;

type Props = {
  item: Item;
  isSelected: boolean;
  /** The one row that Tab stops at. */
  isEntrance: boolean;
  isMovable: boolean;
  onOpen: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
};

export function TreeRow({ item, isSelected, isEntrance, isMovable, onOpen, onKeyDown }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const node = item.getItemData();
  const { level } = item.getItemMeta();
  const Chevron = item.isExpanded() ? ChevronDown : ChevronRight;
  const more = node.kind === "more" ? t("paging.others", { count: node.hidden }) : undefined;

  function handleClick({ target }: MouseEvent) {
    const isOnChevron = target instanceof Element && target.closest("[data-chevron]");
    if (!isOnChevron || node.kind !== "folder") onOpen();
    else if (item.isExpanded()) item.collapse();
    else item.expand();
  }

  return (
    <div
      {...item.getProps()}
      role="treeitem"
      className={classes.row}
      style={{ paddingLeft: level * INDENT_PX }}
      aria-label={more ?? item.getItemName()}
      aria-selected={isSelected}
      data-top={level === 0 || undefined}
      data-drop={item.isDragTarget() || undefined}
      tabIndex={isEntrance ? 0 : -1}
      onFocus={() => item.setFocused()}
      onClick={handleClick}
      onKeyDown={onKeyDown}
    >
      <span className={classes.chevron} data-chevron>
        {node.kind === "folder" && <Chevron size={14} />}
      </span>
      {node.kind === "more" ? (
        <>
          <Ellipsis size={14} />
          <span className={classes.more}>{more}</span>
        </>
      ) : (
        <EntryLabel entry={node.entry} state={node.kind === "term" ? node.state : undefined} />
      )}
      {node.kind === "folder" && <span className={classes.count}>{format.number(node.terms)}</span>}
      {node.kind === "term" && isMovable && <GripVertical size={14} className={classes.grip} />}
    </div>
  );
}

export function EntryLabel({ entry, state }: { entry: Entry; state: TermState | undefined }) {
  const { t } = useTranslation();
  const { title, other } = namesOf(entry);
  return (
    <>
      <RoleIcon of={entry.role} size={14} />
      <span className={classes.name} title={other ? `${title} · ${other}` : title}>
        {title} {entry.role === "TERM" && <small>{other}</small>}
      </span>
      {state && state !== "APPROVED" && (
        <span className={classes.state}>{t(`lifecycle.${state}`)}</span>
      )}
    </>
  );
}
