import { useSearch } from "@tanstack/react-router";
import { type ComponentType, lazy, Suspense } from "react";
import { Loading } from "../ui/States";
import classes from "./AssetOverview.module.css";
import { AssetSummary } from "./AssetSummary";
import { useAsset } from "./assetQuery";
import { ContentsTab } from "./ContentsTab";
import { ColumnsTab } from "./columns/ColumnsTab";
import type { OverviewTab } from "./params";
import { RelatedTab } from "./RelatedTab";
import { openTab } from "./tabs";

const AttributesTab = lazy(() => import("./AttributesTab"));
const CodeTab = lazy(() => import("./CodeTab"));
const DerivationTab = lazy(() => import("./DerivationTab"));
const HistoryTab = lazy(() => import("./HistoryTab"));
const PartitionsTab = lazy(() => import("./PartitionsTab"));
const RunsTab = lazy(() => import("./RunsTab"));

const PANELS: Record<OverviewTab, ComponentType> = {
  columns: ColumnsTab,
  partitions: PartitionsTab,
  derivation: DerivationTab,
  contents: ContentsTab,
  code: CodeTab,
  runs: RunsTab,
  related: RelatedTab,
  attributes: AttributesTab,
  history: HistoryTab,
};

export function AssetOverview() {
  const { tab, asOf } = useSearch({ from: "/shell/asset/$id/" });
  const current = openTab(useAsset(), tab, asOf);
  const Panel = PANELS[current];
  return (
    <div className={classes.overview} data-landing={!tab || undefined}>
      <div className={classes.panel}>
        <Suspense fallback={<Loading />}>
          <Panel />
        </Suspense>
      </div>
      <AssetSummary showsHistory={current === "history"} />
    </div>
  );
}
