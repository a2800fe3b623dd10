import { useSearch } from "@tanstack/react-router";
import type { ComponentType } from "react";
import classes from "./AssetOverview.module.css";
import { AssetSummary } from "./AssetSummary";
import { AttributesTab } from "./AttributesTab";
import { useAsset } from "./assetQuery";
import { CodeTab } from "./CodeTab";
import { ColumnsTab } from "./ColumnsTab";
import { ContentsTab } from "./ContentsTab";
import { RelatedTab } from "./RelatedTab";
import { type OverviewTab, openTab } from "./tabs";

const PANELS: Record<OverviewTab, ComponentType> = {
  columns: ColumnsTab,
  contents: ContentsTab,
  code: CodeTab,
  related: RelatedTab,
  attributes: AttributesTab,
};

export function AssetOverview() {
  const { tab } = useSearch({ from: "/shell/asset/$id/" });
  const Panel = PANELS[openTab(useAsset(), tab)];
  return (
    <div className={classes.overview}>
      <div className={classes.panel}>
        <Panel />
      </div>
      <AssetSummary />
    </div>
  );
}
