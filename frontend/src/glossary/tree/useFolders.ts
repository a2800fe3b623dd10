import { useEffect, useEffectEvent, useRef, useState } from "react";
import { onRefresh } from "../../api/refresh";
import { useLanguage } from "../../i18n/useLanguage";
import { ROOT, readFolder, type TreeNode } from "./folders";

/** The contents of the tree's open folders, read as they are opened and kept up to date. */
export function useFolders(openIds: string[]) {
  const language = useLanguage();
  const [contents, setContents] = useState<Record<string, TreeNode[]>>({});
  const [pages, setPages] = useState<Record<string, number>>({});
  const [error, setError] = useState<unknown>();
  /** What each open folder was last asked for. */
  const asked = useRef(new Map<string, string>());
  const lastLoad = useRef(Promise.resolve());
  const wishes = [ROOT, ...openIds].map((id) => ({ id, wish: `${language} ${pages[id] ?? 1}` }));

  /** Loads are shown whole and in turn, so that a moved term never stands in two folders. */
  function load(folders: typeof wishes) {
    for (const { id, wish } of folders) asked.current.set(id, wish);
    const reads = folders.map(
      async ({ id }) => [id, await readFolder(id, pages[id] ?? 1, language)] as const,
    );
    const answers = Promise.all(reads).catch(setError);
    lastLoad.current = Promise.all([answers, lastLoad.current]).then(([fresh]) => {
      if (!fresh) return;
      setContents((known) =>
        Object.fromEntries(
          [...Object.entries(known), ...fresh].filter(([id]) => asked.current.has(id)),
        ),
      );
    });
    return lastLoad.current;
  }

  function reload() {
    setError(undefined);
    return load(wishes);
  }

  useEffect(() => {
    // A closed folder is not kept up to date, so it is read again when it opens.
    for (const id of asked.current.keys()) {
      if (!wishes.some((it) => it.id === id)) asked.current.delete(id);
    }
    const missing = wishes.filter(({ id, wish }) => asked.current.get(id) !== wish);
    if (missing.length > 0) load(missing);
  });
  const refresh = useEffectEvent(reload);
  useEffect(() => onRefresh(() => refresh()), []);

  const showMore = (id: string) => setPages({ ...pages, [id]: (pages[id] ?? 1) + 1 });
  return { contents, error, reload, showMore };
}
