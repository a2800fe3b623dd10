import * as v from "valibot";
import { listParam, param, timeParam } from "../address/queryString";
import { topicParam } from "../history/params";

const OVERVIEW_TABS = [
  "columns",
  "partitions",
  "derivation",
  "contents",
  "code",
  "runs",
  "related",
  "attributes",
  "history",
] as const;

export type OverviewTab = (typeof OVERVIEW_TABS)[number];

export const COLUMN_SUBSETS = ["all", "tagged", "undocumented"] as const;

export type ColumnSubset = (typeof COLUMN_SUBSETS)[number];

export const assetParams = v.object({
  tab: param(v.picklist(OVERVIEW_TABS)),
  only: param(v.picklist(COLUMN_SUBSETS)),
  find: param(v.string()),
  /** The ids of the columns whose fields are unfolded. */
  open: listParam(v.string()),
  /** Which partitions are listed, in Hive's grammar. */
  filter: param(v.string()),
  topic: topicParam,
  /** The time of the one change that the history shows. */
  at: timeParam,
  /** Through how many columns a derivation is followed. */
  hops: param(v.pipe(v.string(), v.regex(/^[1-9]\d{0,3}$/))),
});

export type AssetParams = v.InferOutput<typeof assetParams>;
