import type { SearchInput } from "../../gql/graphql";

/** What a change is made to: some entities, or all the hits of a search. */
export type Targets =
  | { entities: { id: string }[]; search?: undefined }
  | { search: SearchInput; entities?: undefined };

export const targetsOf = (...ids: string[]): Targets => ({ entities: ids.map((id) => ({ id })) });

type Changed = { totalCount: number; nodes: { id: string }[] };

/**
 * The targets that a write really changed, which are all that its undoing may touch. Undefined if
 * they were too many to list. `otherEnd` is the term or owner, which a new link changes too.
 */
export function changedTargets(
  targets: Targets,
  changed: Changed | undefined,
  otherEnd?: string,
): Targets | undefined {
  if (!changed || changed.nodes.length < changed.totalCount) return undefined;
  const named = targets.entities && new Set(targets.entities.map(({ id }) => id));
  const ids = changed.nodes.map(({ id }) => id).filter((id) => named?.has(id) ?? id !== otherEnd);
  return ids.length > 0 ? targetsOf(...ids) : undefined;
}
