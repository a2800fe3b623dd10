import { type Area, keyOf, type Located } from "../areas";

/** Until it is asked for more, an open group lists this many, so that its siblings stay in sight. */
export const FOLDED_LENGTH = 12;
export const ROOT = "/";

/** What has been read of one group. */
export type Branch = { areas: Area[]; totalCount: number; cursor?: string | null; error?: unknown };

export type Row =
  | ({ kind: "area" } & Located)
  | { kind: "more"; branch: string; count: number }
  | { kind: "failed"; branch: string }
  | { kind: "loading" };

export const pathFrom = (key: string) => (key === ROOT ? [] : key.split("/"));

/** The largest group of the largest group, or the nearest to it that has been read. */
export function largestGroupKey(branches: Record<string, Branch>): string {
  const largestIn = (key: string) => {
    const area = branches[key]?.areas[0];
    return area && !area.isAsset ? keyOf({ area, within: pathFrom(key) }) : undefined;
  };
  const outer = largestIn(ROOT);
  return outer ? (largestIn(outer) ?? outer) : "";
}

type Shown = { isWhole: boolean; current: string[] };

/** A group's rows by key. Those on the `current` path are never folded away. */
export function rowsOf(key: string, branch: Branch | undefined, shown: Shown): [string, Row][] {
  if (!branch) return [[`${key}…`, { kind: "loading" }]];
  const within = pathFrom(key);
  const isWhole = shown.isWhole || key === ROOT || branch.totalCount <= FOLDED_LENGTH + 2;
  const rows = branch.areas
    .filter(({ id }, index) => isWhole || index < FOLDED_LENGTH || shown.current.includes(id))
    .map((area): [string, Row] => [keyOf({ area, within }), { kind: "area", area, within }]);
  const count = branch.totalCount - rows.length;
  if (branch.error) return [...rows, [`${key}…`, { kind: "failed", branch: key }]];
  return count > 0 ? [...rows, [`${key}…`, { kind: "more", branch: key, count }]] : rows;
}
