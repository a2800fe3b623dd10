import { useEffect, useState } from "react";
import * as v from "valibot";

const storedIds = v.pipe(v.string(), v.parseJson(), v.array(v.string()));

/**
 * The open branches of a tree. Those of a named tree outlast a reload or a visit to another page.
 * They are too many for the address, which opens only the way to what is chosen.
 */
export function useUnfolded(tree: string | undefined, initial: () => string[] = () => []) {
  const key = tree && `unfolded ${tree}`;
  const [ids, setIds] = useState(() => {
    const stored = v.safeParse(storedIds, key && sessionStorage.getItem(key));
    return stored.success ? stored.output : initial();
  });
  useEffect(() => {
    if (key) sessionStorage.setItem(key, JSON.stringify(ids));
  }, [key, ids]);
  return [ids, setIds] as const;
}
