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
  /** The latest request for each open folder. An answer to any other is dropped. */
  const requests = useRef(new Map<string, { wish: string }>());
  const wishes = [ROOT, ...openIds].map((id) => ({ id, wish: `${language} ${pages[id] ?? 1}` }));

  async function load({ id, wish }: (typeof wishes)[number]) {
    const request = { wish };
    requests.current.set(id, request);
    try {
      const nodes = await readFolder(id, pages[id] ?? 1, language);
      if (requests.current.get(id) === request) setContents((known) => ({ ...known, [id]: nodes }));
    } catch (failure) {
      setError(failure);
    }
  }

  function reload() {
    setError(undefined);
    return Promise.all(wishes.map(load));
  }

  useEffect(() => {
    // A closed folder is not kept up to date, so it is read again when it opens.
    for (const id of requests.current.keys()) {
      if (!wishes.some((it) => it.id === id)) requests.current.delete(id);
    }
    for (const it of wishes) if (requests.current.get(it.id)?.wish !== it.wish) load(it);
  });
  const refresh = useEffectEvent(reload);
  useEffect(() => onRefresh(() => refresh()), []);

  const showMore = (id: string) => setPages({ ...pages, [id]: (pages[id] ?? 1) + 1 });
  return { contents, error, reload, showMore };
}
