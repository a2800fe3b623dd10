import * as v from "valibot";
import { listParam, param } from "../app/queryString";

export const DIRECTIONS = ["upstream", "both", "downstream"] as const;
export const LEVELS = ["tables", "columns"] as const;
export const DEPTHS = ["1", "2", "3", "4", "5", "10"] as const;

export const lineageParams = v.object({
  direction: param(v.picklist(DIRECTIONS)),
  depth: param(v.picklist(DEPTHS)),
  level: param(v.picklist(LEVELS)),
  jobs: param(v.literal("shown")),
  /** Entities whose cut-off neighbours were asked for, on each side. */
  upstream: listParam(v.string()),
  downstream: listParam(v.string()),
  /** The id of an entity or of an edge. */
  selected: param(v.string()),
});

export type LineageParams = v.InferOutput<typeof lineageParams>;
