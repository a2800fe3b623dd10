import * as v from "valibot";
import type { SavedSearch, SearchFilter, SearchSort } from "../gql/graphql";
import { type SearchParams, searchParams } from "./params";

/** The filter that each list in the address fills. */
const LISTS = {
  role: "roles",
  lifecycle: "lifecycles",
  domain: "domains",
  tag: "classifications",
  owner: "owners",
  layer: "layers",
  system: "systems",
  term: "terms",
  label: "labels",
  type: "types",
  within: "within",
} as const satisfies Partial<Record<keyof SearchParams, keyof SearchFilter>>;

export type ListParam = keyof typeof LISTS;

export const LIST_PARAMS = Object.keys(LISTS) as ListParam[];

export const chosenIn = (params: SearchParams, list: ListParam): string[] => params[list] ?? [];

const anyObject = v.record(v.string(), v.unknown());
const objectAsJson = v.fallback(v.pipe(v.string(), v.parseJson(), anyObject), {});

export function toFilter(params: SearchParams): SearchFilter {
  const parts = [
    ...Object.entries(v.parse(objectAsJson, params.also)),
    ...LIST_PARAMS.map((list) => [LISTS[list], params[list]]),
    ["mine", params.mine && true],
    ["includeDeleted", params.deleted && true],
  ];
  return Object.fromEntries(parts.filter(([, value]) => value !== undefined));
}

export function toSort({ sort }: SearchParams): SearchSort | undefined {
  if (!sort) return undefined;
  return { attribute: sort.replace(/^-/, ""), descending: sort.startsWith("-") };
}

/** The address of a saved search, which may have been made through the API. */
export function toParams(saved: Pick<SavedSearch, "text" | "filter" | "sort">): SearchParams {
  const filter: SearchFilter = saved.filter ?? {};
  const sort = saved.sort as SearchSort | null | undefined;
  const params = v.parse(searchParams, {
    ...Object.fromEntries(LIST_PARAMS.map((list) => [list, filter[LISTS[list]]])),
    q: saved.text || undefined,
    mine: filter.mine && "only",
    deleted: filter.includeDeleted && "shown",
    sort: sort && `${sort.descending ? "-" : ""}${sort.attribute}`,
  });
  const covered = { includeDeleted: false, ...toFilter(params) };
  const others = Object.entries(filter).filter(([key, it]) => it !== null && !(key in covered));
  const also = others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : undefined;
  return { ...params, also };
}

export const isNarrowed = (params: SearchParams) =>
  Boolean(params.mine ?? params.also) || LIST_PARAMS.some((list) => params[list]);

export const widened = ({ q, deleted, sort, size }: SearchParams): SearchParams => ({
  q,
  deleted,
  sort,
  size,
});

/** Another search starts on its first page. */
export const changed = (params: SearchParams, changes: SearchParams): SearchParams => ({
  ...params,
  ...changes,
  after: undefined,
  selected: undefined,
});

/** Chooses a value or lets go of it. */
export function toggled(params: SearchParams, list: ListParam, value: string): SearchParams {
  const chosen = chosenIn(params, list);
  const next = chosen.includes(value) ? chosen.filter((it) => it !== value) : [...chosen, value];
  return changed(params, { [list]: next.length > 0 ? next : undefined });
}
