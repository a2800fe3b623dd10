import * as v from "valibot";
import { param } from "../app/queryString";
import { isJob } from "../entity/roles";
import type { Asset } from "./assetQuery";

const OVERVIEW_TABS = ["columns", "contents", "code", "related", "attributes"] as const;

export type OverviewTab = (typeof OVERVIEW_TABS)[number];

export const COLUMN_SUBSETS = ["all", "tagged", "undocumented"] as const;

export type ColumnSubset = (typeof COLUMN_SUBSETS)[number];

export const assetParams = v.object({
  tab: param(v.picklist(OVERVIEW_TABS)),
  only: param(v.picklist(COLUMN_SUBSETS)),
});

export type TabSource = Pick<
  Asset,
  | "role"
  | "code"
  | "columns"
  | "children"
  | "details"
  | "relations"
  | "owners"
  | "terms"
  | "domain"
  | "layer"
  | "lifecycle"
  | "asTerm"
  | "upstreamCount"
  | "downstreamCount"
>;

type Tab = { name: OverviewTab | "lineage"; count?: number };

const hasContents = ({ children, columns, details }: TabSource) =>
  children.totalCount > columns.totalCount + details.totalCount;

/** Built-in links that the header or the summary shows. A type of one's own may reuse a name. */
function isShownAbove({ domain, layer, lifecycle, asTerm }: TabSource, name: string, id: string) {
  const shown = {
    domain,
    layer,
    successor: lifecycle?.successor,
    steward: asTerm?.steward,
    authority: asTerm?.metric?.authority,
  };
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
    asset.role === "COLUMN" ||
    isJob(asset.role) ||
    asset.relations.some(({ kind }) => kind === "LINEAGE")
  );
}

/** The tabs that have something to show, chosen by what the asset holds and never by its type. */
export function tabsOf(asset: TabSource): Tab[] {
  const related = otherRelations(asset).reduce((sum, it) => sum + it.entities.totalCount, 0);
  const tabs: Tab[] = [];
  if (asset.columns.totalCount > 0) tabs.push({ name: "columns", count: asset.columns.totalCount });
  if (hasContents(asset)) tabs.push({ name: "contents", count: asset.children.totalCount });
  if (asset.code) tabs.push({ name: "code" });
  if (canHaveLineage(asset)) tabs.push({ name: "lineage" });
  if (related > 0) tabs.push({ name: "related", count: related });
  return [...tabs, { name: "attributes" }];
}

/** The wished tab if the asset has it, or else its first. */
export function openTab(asset: TabSource, wish: OverviewTab | undefined): OverviewTab {
  const names = tabsOf(asset).flatMap(({ name }) => (name === "lineage" ? [] : [name]));
  return names.find((name) => name === wish) ?? names[0] ?? "attributes";
}
