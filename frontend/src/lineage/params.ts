import * as v from "valibot";
import { listParam, param, timeParam } from "../address/queryString";

export const DIRECTIONS = ["upstream", "both", "downstream"] as const;
export const LEVELS = ["tables", "columns", "jobs"] as const;
export const DEPTHS = ["1", "2", "3", "4", "5", "10", "all"] as const;

const ids = listParam(v.string());

export const lineageParams = v.object({
  direction: param(v.picklist(DIRECTIONS)),
  depth: param(v.picklist(DEPTHS)),
  level: param(v.picklist(LEVELS)),
  jobs: param(v.literal("shown")),
  /** Entities whose cut-off neighbours were asked for, on each side. */
  upstream: ids,
  downstream: ids,
  /** Tables that list all of their columns, and those that list none. */
  open: ids,
  closed: ids,
  /** Entities that were taken out of a fold, and folds that are drawn in full. */
  pinned: ids,
  spread: ids,
  /** The column whose whole path is drawn and lit. */
  follow: param(v.string()),
  /** The id of an entity, an edge or a fold. */
  selected: param(v.string()),
  /** The tag whose spread is shown. */
  tag: param(v.string()),
  /** The earlier of two dates to compare. The later is `asOf`, or now. */
  since: timeParam,
  asOf: timeParam,
  editing: param(v.literal("on")),
});

export type LineageParams = v.InferOutput<typeof lineageParams>;

export const impactParams = v.object({
  direction: param(v.literal("upstream")),
  level: param(v.literal("columns")),
});
