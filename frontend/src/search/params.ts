import * as v from "valibot";
import { listParam, param } from "../app/queryString";
import { ROLES } from "../entity/roles";
import type { SearchFilter } from "../gql/graphql";

export const searchParams = v.object({
  q: param(v.string()),
  role: listParam(v.picklist(ROLES)),
  type: listParam(v.string()),
  tag: listParam(v.string()),
  deleted: param(v.literal("shown")),
  /** The cursors of all earlier pages: the API only pages forward, and this is the way back. */
  after: listParam(v.string()),
});

export type SearchParams = v.InferOutput<typeof searchParams>;

export type FacetParam = "role" | "type" | "tag";

export function toFilter({ role, type, tag, deleted }: SearchParams): SearchFilter {
  return { roles: role, types: type, classifications: tag, includeDeleted: Boolean(deleted) };
}

export function hasFacetFilter({ role, type, tag }: SearchParams): boolean {
  return Boolean(role ?? type ?? tag);
}

/** Chooses a facet's value or lets go of it, and returns to the first page. */
export function toggleFacet(params: SearchParams, facet: FacetParam, value: string): SearchParams {
  const chosen: string[] = params[facet] ?? [];
  const next = chosen.includes(value) ? chosen.filter((it) => it !== value) : [...chosen, value];
  return { ...params, [facet]: next.length > 0 ? next : undefined, after: undefined };
}
