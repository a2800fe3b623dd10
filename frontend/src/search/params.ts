import * as v from "valibot";
import { listParam, param } from "../address/queryString";
import { ROLES } from "../entity/roles";

export const PAGE_SIZES = ["20", "100", "500"] as const;

const names = listParam(v.string());

export const searchParams = v.object({
  q: param(v.string()),
  role: listParam(v.picklist(ROLES)),
  lifecycle: listParam(v.picklist(["DRAFT", "CERTIFIED", "DEPRECATED"])),
  type: names,
  tag: names,
  label: names,
  term: names,
  owner: names,
  domain: names,
  layer: names,
  system: names,
  within: names,
  mine: param(v.literal("only")),
  deleted: param(v.literal("shown")),
  /** As JSON, the parts of a saved search's filter that the page has no control for. */
  also: param(v.string()),
  /** An attribute, after a minus for greatest first. */
  sort: param(v.string()),
  size: param(v.picklist(PAGE_SIZES)),
  /** The cursors of all earlier pages: the API only pages forward, and this is the way back. */
  after: names,
  /** Other catalogs, whose hits are shown in place of this one's. */
  across: names,
  /** The hit in the preview. */
  selected: param(v.string()),
});

export type SearchParams = v.InferOutput<typeof searchParams>;

export const queryParams = v.object({
  text: param(v.string()),
  deleted: param(v.literal("shown")),
});
