import * as v from "valibot";
import { listParam, param } from "../address/queryString";

export const GROUPINGS = ["domain", "layer", "system"] as const;
export const MEASURES = ["documented", "sensitivity", "freshness"] as const;

export type Grouping = (typeof GROUPINGS)[number];
export type Measure = (typeof MEASURES)[number];

export const mapParams = v.object({
  by: param(v.picklist(GROUPINGS)),
  colour: param(v.picklist(MEASURES)),
  view: param(v.literal("flow")),
  /** The areas that are zoomed into, outermost first. */
  at: listParam(v.string()),
  /** An asset. Without `at`, the map zooms to where it lies. */
  selected: param(v.string()),
  find: param(v.string()),
});

export type MapParams = v.InferOutput<typeof mapParams>;
