import { ActionIcon } from "@mantine/core";
import type { Node, NodeProps } from "@xyflow/react";
import { BadgeCheck, ChevronDown, ChevronUp, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { fullName, type GraphNode, SIDES } from "../graph/graph";
import { holdingOf } from "../graph/spread";
import { NodeIcon } from "../NodeIcon";
import { HEADER_HEIGHT, isPill, ROW_HEIGHT } from "../scene/boxes";
import { captionOf } from "../scene/captions";
import type { Card } from "../scene/scene";
import { useCanvasActions } from "./actions";
import { ChangeBadge, TagBadge, TroubleBadge } from "./Badges";
import classes from "./CardNode.module.css";
import { useTabIndex } from "./tabStop";

export type CardFlowNode = Node<Card, "card">;

export function CardNode({ data: card }: NodeProps<CardFlowNode>) {
  const { t } = useTranslation();
  const { lit, tags, selected, unfold, fold } = useCanvasActions();
  const { id, node, rows, moreColumns, isRoot } = card;
  const tabIndex = useTabIndex(id, ...rows.map((row) => row.id));
  const pill = isPill(card);
  const isOpen = rows.length > 0;
  const holding = holdingOf(node, tags);
  const rowsSayIt = holding === "columns" && rows.some((row) => holdingOf(row, tags));
  const toggle = t(isOpen ? "lineage.hideColumns" : "lineage.showColumns", { name: node.name });

  return (
    <div
      className={classes.card}
      data-pill={pill || undefined}
      data-restricted={node.isRestricted || undefined}
      data-root={isRoot || undefined}
      data-lit={(lit.has(id) && tags.size === 0) || undefined}
      data-selected={id === selected || undefined}
      data-deleted={node.status === "DELETED" || undefined}
      data-holding={isOpen ? undefined : holding}
      data-change={node.change}
      data-trouble={node.trouble}
    >
      <div
        className={classes.slot}
        data-place={id}
        style={{ height: pill ? "100%" : HEADER_HEIGHT }}
      >
        <NodeButton node={node} className={classes.header}>
          <NodeIcon of={node} size={pill ? 14 : 16} />
          <span className={classes.names}>
            <strong>
              <span className={classes.name}>{node.name}</span>
              <StateIcon node={node} />
            </strong>{" "}
            {!pill && <small>{captionOf(node, t)}</small>}
          </span>
        </NodeButton>
        {(isOpen || moreColumns > 0) && (
          <ActionIcon
            className={classes.toggle}
            tabIndex={tabIndex}
            size={24}
            aria-label={toggle}
            title={toggle}
            onClick={() => (isOpen ? fold(id) : unfold(id))}
          >
            {isOpen ? <ChevronUp size={14} /> : <ChevronDown size={14} />}
          </ActionIcon>
        )}
      </div>
      <div className={classes.badges}>
        <TroubleBadge trouble={node.trouble} />
        {!rowsSayIt && <TagBadge node={node} tags={tags} />}
        <ChangeBadge change={node.change} />
      </div>
      {rows.map((row) => (
        <Row key={row.id} node={row} />
      ))}
      {isOpen && moreColumns > 0 && (
        <button
          type="button"
          className={classes.more}
          tabIndex={tabIndex}
          onClick={() => unfold(id)}
        >
          {t("lineage.moreColumns", { count: moreColumns })}
        </button>
      )}
    </div>
  );
}

function StateIcon({ node }: { node: GraphNode }) {
  const { t } = useTranslation();
  const state = node.lifecycle?.state;
  if (!state || state === "DRAFT") return null;
  const Icon = state === "CERTIFIED" ? BadgeCheck : TriangleAlert;
  return <Icon size={14} data-state={state} role="img" aria-label={t(`lifecycle.${state}`)} />;
}

function Row({ node }: { node: GraphNode }) {
  const { tags } = useCanvasActions();
  const shown = tags.size > 0 ? tags : new Set(node.classifications.map((it) => it.typeName));
  return (
    <div className={classes.slot} data-place={node.id} style={{ height: ROW_HEIGHT }}>
      <NodeButton node={node} className={classes.row}>
        <span className={classes.name}>{node.holder?.path}</span>
        {node.change ? <ChangeBadge change={node.change} /> : <TagBadge node={node} tags={shown} />}
      </NodeButton>
    </div>
  );
}

type NodeButtonProps = { node: GraphNode; className?: string; children: ReactNode };

function NodeButton({ node, className, children }: NodeButtonProps) {
  const { t } = useTranslation();
  const { selected, lit, tags, choose, canExpand, expand } = useCanvasActions();
  const { id, hidden } = node;
  const name = fullName(node);
  const tabIndex = useTabIndex(id);
  return (
    <>
      <button
        type="button"
        className={className}
        tabIndex={tabIndex}
        title={name}
        aria-pressed={id === selected}
        data-node={id}
        data-lit={lit.has(id) || undefined}
        data-holding={holdingOf(node, tags)}
        data-change={node.change}
        onClick={() => choose(node)}
      >
        {children}
      </button>
      {SIDES.filter((side) => hidden[side] > 0).map((side) => {
        const action = t(`lineage.expand.${side}`, { count: hidden[side], name });
        return (
          <button
            key={side}
            type="button"
            className={classes.cut}
            tabIndex={tabIndex}
            data-side={side}
            title={action}
            aria-label={action}
            onClick={({ currentTarget }) => {
              // This button is about to vanish, and would take the focus with it.
              currentTarget.parentElement?.querySelector("button")?.focus({ preventScroll: true });
              if (canExpand(id, side)) expand(id, side);
              else choose(node);
            }}
          >
            +{hidden[side]}
          </button>
        );
      })}
    </>
  );
}
