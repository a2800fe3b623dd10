import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { RoleIcon } from "../entity/EntityLink";
import { kindLabel } from "../entity/labels";
import { isJob } from "../entity/roles";
import classes from "./CardNode.module.css";
import { type Card, HEADER_HEIGHT, ROW_HEIGHT } from "./cards";
import { type GraphNode, SIDES } from "./graph";
import { useInteraction } from "./interaction";

export type CardFlowNode = Node<Card, "card">;

export function CardNode({ data: { entity, place, node, rows } }: NodeProps<CardFlowNode>) {
  const { t } = useTranslation();
  const { rootId, lit, selected } = useInteraction();
  const kind = kindLabel(entity, t);
  const isPill = isJob(entity.role) && rows.length === 0;
  const isDeleted = entity.status === "DELETED";

  const heading = (
    <>
      <RoleIcon of={entity.role} size={isPill ? 14 : 16} />
      <span className={classes.names}>
        <strong>{entity.name}</strong>{" "}
        {!isPill && (
          <small>
            {[isDeleted && t("entity.deleted"), kind, place].filter(Boolean).join(" · ")}
          </small>
        )}
      </span>
    </>
  );

  return (
    <div
      className={classes.card}
      data-pill={isPill || undefined}
      data-root={entity.id === rootId || rows.some(({ id }) => id === rootId) || undefined}
      data-lit={lit.has(entity.id) || undefined}
      data-selected={entity.id === selected || undefined}
      data-deleted={isDeleted || undefined}
    >
      {/* React Flow draws no edge without handles, though ours follow the layout's routes. */}
      <Handle type="target" position={Position.Left} className={classes.handle} aria-hidden />
      <Handle type="source" position={Position.Right} className={classes.handle} aria-hidden />
      <div className={classes.slot} style={{ height: isPill ? "100%" : HEADER_HEIGHT }}>
        {node ? (
          <NodeButton node={node} className={classes.header}>
            {heading}
          </NodeButton>
        ) : (
          <div className={classes.header} title={entity.name}>
            {heading}
          </div>
        )}
      </div>
      {rows.map((row) => (
        <div key={row.id} className={classes.slot} style={{ height: ROW_HEIGHT }}>
          <NodeButton node={row} className={classes.row} label={`${entity.name}.${row.name}`}>
            {row.name}
          </NodeButton>
        </div>
      ))}
    </div>
  );
}

type NodeButtonProps = { node: GraphNode; className?: string; label?: string; children: ReactNode };

function NodeButton({ node, className, label, children }: NodeButtonProps) {
  const { t } = useTranslation();
  const { selected, lit, select, canExpand, expand } = useInteraction();
  const { id, name, hidden } = node;
  return (
    <>
      <button
        type="button"
        className={className}
        title={label ?? name}
        aria-label={label}
        aria-pressed={id === selected}
        data-node={id}
        data-lit={lit.has(id) || undefined}
        onClick={() => select(id)}
      >
        {children}
      </button>
      {SIDES.filter((side) => hidden[side] > 0).map((side) => {
        const action = t(`lineage.expand.${side}`, { count: hidden[side], name: label ?? name });
        return (
          <button
            key={side}
            type="button"
            className={classes.cut}
            data-side={side}
            title={action}
            aria-label={action}
            onClick={({ currentTarget }) => {
              // This button is about to vanish, and would take the focus with it.
              currentTarget.parentElement?.querySelector("button")?.focus({ preventScroll: true });
              if (canExpand(id, side)) expand(id, side);
              else select(id);
            }}
          >
            +{hidden[side]}
          </button>
        );
      })}
    </>
  );
}
