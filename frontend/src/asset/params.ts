import * as v from "valibot";
import { listParam, param } from "../app/queryString";
import { topicParam } from "../history/params";

const OVERVIEW_TABS = ["columns", "contents", "code", "related", "attributes", "history"] as const;

export type OverviewTab = (typeof OVERVIEW_TABS)[number];

export const COLUMN_SUBSETS = ["all", "tagged", "undocumented"] as const;

export type ColumnSubset = (typeof COLUMN_SUBSETS)[number];

export const assetParams = v.object({
  tab: param(v.picklist(OVERVIEW_TABS)),
  only: param(v.picklist(COLUMN_SUBSETS)),
  find: param(v.string()),
  /** The ids of the columns whose fields are unfolded. */
  open: listParam(v.string()),
  topic: topicParam,
});

export type AssetParams = v.InferOutput<typeof assetParams>;
