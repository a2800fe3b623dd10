import { CircleAlert, CircleX, Columns3, CornerDownRight, Minus, Plus, Tag } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Change, GraphNode, Trouble } from "../graph/graph";
import { heldTagOf, holdingOf } from "../graph/spread";
import classes from "./Badges.module.css";

const TAG_ICONS = { direct: Tag, propagated: CornerDownRight, columns: Columns3 };

/** The first of these tags that a node holds, and how many more. */
export function TagBadge({ node, tags }: { node: GraphNode; tags: Set<string> }) {
  const { t } = useTranslation();
  const holding = holdingOf(node, tags);
  const name = heldTagOf(node, tags);
  if (!holding || !name) return null;
  const Icon = TAG_ICONS[holding];
  const held = new Set(node.classifications.map(({ typeName }) => typeName));
  const others = [...held].filter((it) => tags.has(it) && it !== name);
  const label = [
    t(`lineage.holdings.${holding}`, { name }),
    ...(others.length > 0 ? [t("lineage.otherTags", { names: others.join(", ") })] : []),
  ].join(" · ");
  return (
    <span className={classes.badge} data-kind={holding} role="img" aria-label={label} title={label}>
      <Icon size={11} />
      <span>{name}</span>
      {others.length > 0 && `+${others.length}`}
    </span>
  );
}

export function TroubleBadge({ trouble }: { trouble: Trouble | undefined }) {
  const { t } = useTranslation();
  if (!trouble) return null;
  return (
    <span className={classes.badge} data-kind={trouble}>
      {trouble === "failing" ? <CircleX size={11} /> : <CircleAlert size={11} />}
      <span>{t(`lineage.troubles.${trouble}.name`)}</span>
    </span>
  );
}

export function ChangeBadge({ change }: { change: Change | undefined }) {
  const { t } = useTranslation();
  if (!change) return null;
  return (
    <span className={classes.badge} data-kind={change}>
      {change === "added" ? <Plus size={11} /> : <Minus size={11} />}
      <span>{t(`lineage.looks.${change}`)}</span>
    </span>
  );
}
