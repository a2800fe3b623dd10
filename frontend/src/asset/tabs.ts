import { masksCode } from "../entity/masks";
import { type Asset, hasLink } from "./assetQuery";
import type { OverviewTab } from "./params";

export type TabSource = Pick<
  Asset,
  | "type"
  | "role"
  | "code"
  | "maskedAttributes"
  | "columns"
  | "children"
  | "details"
  | "relations"
  | "owners"
  | "terms"
  | "domain"
  | "layer"
  | "lifecycle"
  | "upstreamCount"
  | "downstreamCount"
  | "runs"
  | "checks"
  | "served"
>;

export type TabName = OverviewTab | "lineage" | "impact";

type Tab = { name: TabName; count?: number };

const hasContents = ({ children, columns, details }: TabSource) =>
  children.totalCount > columns.totalCount + details.totalCount;

/** Built-in links that the header or the summary shows. A type of one's own may reuse a name. */
function isShownAbove({ domain, layer, lifecycle }: TabSource, name: string, id: string) {
  const shown = { domain, layer, successor: lifecycle?.successor };
  return Object.entries(shown).some(([link, entity]) => link === name && entity?.id === id);
}

/** The relations that no other part of the page shows. */
export function otherRelations(asset: TabSource): Asset["relations"] {
  return asset.relations.filter(({ name, kind, entities }) => {
    const sample = entities.nodes[0];
    if (!sample || isShownAbove(asset, name, sample.id)) return false;
    switch (kind) {
      case "PARENT":
        return false;
      case "CHILDREN":
        return sample.role === "DETAIL" && !hasContents(asset);
      // Seen from a team or a term, these links lead to its assets.
      case "OWNERS":
        return !asset.owners.some(({ id }) => id === sample.id);
      case "TERMS":
        return !asset.terms.some(({ id }) => id === sample.id);
      default:
        return true;
    }
  });
}

function canHaveLineage(asset: TabSource): boolean {
  return (
    asset.upstreamCount + asset.downstreamCount > 0 ||
    asset.columns.totalCount > 0 ||
    hasLink(asset, "inputToProcesses") ||
    hasLink(asset, "inputs") ||
    asset.relations.some(({ kind }) => kind === "LINEAGE")
  );
}

/** A `count(*)` has a job, though no column flows into it. */
const isFilled = ({ upstreamCount, relations }: TabSource) =>
  upstreamCount > 0 ||
  relations.some(({ name, entities }) => name === "outputFromProcesses" && entities.totalCount > 0);

/** The tabs that have something to show, chosen by what the asset holds and never by its type. */
export function tabsOf(asset: TabSource, asOf?: string): Tab[] {
  const related = otherRelations(asset).reduce((sum, it) => sum + it.entities.totalCount, 0);
  const tabs: Tab[] = [];
  if (asset.columns.totalCount > 0) tabs.push({ name: "columns", count: asset.columns.totalCount });
  if (asset.served?.partitionKeys.length) tabs.push({ name: "partitions" });
  if (asset.role === "COLUMN" && isFilled(asset)) tabs.push({ name: "derivation" });
  if (asset.code || masksCode(asset)) tabs.push({ name: "code" });
  if (hasContents(asset)) tabs.push({ name: "contents", count: asset.children.totalCount });
  if (canHaveLineage(asset)) tabs.push({ name: "lineage" }, { name: "impact" });
  // Runs and checks are known only of the present.
  if (!asOf && asset.runs.length + asset.checks.length > 0) tabs.push({ name: "runs" });
  if (related > 0) tabs.push({ name: "related", count: related });
  return [...tabs, { name: "attributes" }, { name: "history" }];
}

/** The wished tab if the asset has it, or else its first. */
export function openTab(
  asset: TabSource,
  wish: OverviewTab | undefined,
  asOf?: string,
): OverviewTab {
  const names = tabsOf(asset, asOf).flatMap(({ name }) =>
    name === "lineage" || name === "impact" ? [] : [name],
  );
  return names.find((name) => name === wish) ?? names[0] ?? "attributes";
}
