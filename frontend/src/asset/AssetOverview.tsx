import { useSearch } from "@tanstack/react-router";
import type { ComponentType } from "react";
import classes from "./AssetOverview.module.css";
import { AssetSummary } from "./AssetSummary";
import { AttributesTab } from "./AttributesTab";
import { useAsset } from "./assetQuery";
import { CodeTab } from "./CodeTab";
import { ContentsTab } from "./ContentsTab";
import { ColumnsTab } from "./columns/ColumnsTab";
import { HistoryTab } from "./HistoryTab";
import type { OverviewTab } from "./params";
import { RelatedTab } from "./RelatedTab";
import { openTab } from "./tabs";

const PANELS: Record<OverviewTab, ComponentType> = {
  columns: ColumnsTab,
  contents: ContentsTab,
  code: CodeTab,
  related: RelatedTab,
  attributes: AttributesTab,
  history: HistoryTab,
};

export function AssetOverview() {
  const { tab } = useSearch({ from: "/shell/asset/$id/" });
  const current = openTab(useAsset(), tab);
  const Panel = PANELS[current];
  return (
    <div className={classes.overview} data-landing={!tab || undefined}>
      <div className={classes.panel}>
        <Panel />
      </div>
      <AssetSummary showsHistory={current === "history"} />
    </div>
  );
}
