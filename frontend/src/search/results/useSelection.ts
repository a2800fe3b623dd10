import { useState } from "react";
import { type Targets, targetsOf } from "../../entity/edit/targets";
import type { SearchInput } from "../../gql/graphql";

type Ticked = { key: string; ids: string[]; isAll?: boolean };

/** The hits that are ticked for a change. They outlast paging, but not another search. */
export function useSelection(search: SearchInput, onPage: string[]) {
  const key = JSON.stringify(search);
  const [ticked, setTicked] = useState<Ticked>({ key, ids: [] });
  if (ticked.key !== key) setTicked({ key, ids: [] });
  const { isAll = false } = ticked;
  const ids = isAll ? onPage : ticked.ids;
  const tick = (ids: string[]) => setTicked({ key, ids });
  const hasPage = onPage.every((id) => ids.includes(id));
  const targets: Targets = isAll ? { search } : targetsOf(...ids);
  return {
    ids,
    isAll,
    hasPage,
    targets,
    toggle: (id: string) => tick(ids.includes(id) ? ids.filter((it) => it !== id) : [...ids, id]),
    togglePage: () =>
      tick(hasPage ? ids.filter((id) => !onPage.includes(id)) : [...new Set([...ids, ...onPage])]),
    takeAll: () => setTicked({ key, ids: [], isAll: true }),
    clear: () => tick([]),
  };
}

export type Selection = ReturnType<typeof useSelection>;
