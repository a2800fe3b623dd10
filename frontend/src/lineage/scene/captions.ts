import type { TFunction } from "i18next";
import { kindLabel } from "../../entity/labels";
import type { GraphNode } from "../graph/graph";
import type { Fold } from "./scene";

const MOST_KINDS = 2;

export const kindOf = (node: GraphNode, t: TFunction) =>
  node.isRestricted ? t("lineage.restricted.caption") : kindLabel(node, t);

/** The line under a card's name. */
export function captionOf(node: GraphNode, t: TFunction): string {
  if (node.caption) return node.caption;
  const deleted = node.status === "DELETED" && t("entity.deleted");
  return [deleted, kindOf(node, t), node.parent?.name].filter(Boolean).join(" · ");
}

/** What a fold mostly holds. */
export function foldCaptionOf({ members }: Fold, t: TFunction): string {
  const counts = new Map<string, number>();
  for (const kind of members.map((member) => kindOf(member, t))) {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return [...counts]
    .sort(([, one], [, other]) => other - one)
    .slice(0, MOST_KINDS)
    .map(([kind, number]) => t("lineage.fold.kind", { kind, number }))
    .join(" · ");
}
