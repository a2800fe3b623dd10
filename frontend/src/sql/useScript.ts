import { useDebouncedCallback } from "@mantine/hooks";
import { useNavigate, useRouter, useSearch } from "@tanstack/react-router";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { SqlParams } from "./params";

const PAUSE_MS = 300;
/** Proxies commonly refuse a request line of more than 8 KB. */
const LONGEST_IN_ADDRESS = 6000;
const DRAFT_KEY = "gazetteer-sql";

export type Script = Omit<SqlParams, "draft" | "tab" | "selected" | "text"> & { text: string };

/** Where a text is kept: in the address, or else in the tab, or else only while the page is open. */
function keep(text: string): Pick<SqlParams, "text" | "draft"> {
  if (`${new URLSearchParams({ text })}`.length <= LONGEST_IN_ADDRESS) {
    return { text: text || undefined, draft: undefined };
  }
  try {
    sessionStorage.setItem(DRAFT_KEY, text);
  } catch {
    sessionStorage.removeItem(DRAFT_KEY);
  }
  return { text: undefined, draft: "tab" };
}

function scriptIn({ draft, tab: _tab, selected: _selected, text, ...rest }: SqlParams): Script {
  return { ...rest, text: text ?? ((draft && sessionStorage.getItem(DRAFT_KEY)) || "") };
}

const keyOf = ({ text, draft, file, dialect, system, namespace, variables }: SqlParams) =>
  JSON.stringify([text, draft, file, dialect, system, namespace, variables]);

/** The script as it is being typed, and as it was at the last pause, which the address holds. */
export function useScript() {
  const router = useRouter();
  const params = useSearch({ from: "/shell/sql" });
  const navigate = useNavigate({ from: "/sql" });
  const [typed, setTyped] = useState(() => scriptIn(params));
  const [settled, setSettled] = useState(typed);

  /** Counts the scripts that came by a link or the Back button, each of which needs a new editor. */
  const [edition, setEdition] = useState(0);
  const addressKey = keyOf(params);
  /** What was put in the address and may still come back from it, which must not undo newer typing. */
  const written = useRef([addressKey]);

  const adopt = useEffectEvent(() => {
    settle.cancel();
    setTyped(scriptIn(params));
    setSettled(scriptIn(params));
    setEdition(edition + 1);
  });
  useEffect(() => {
    const echo = written.current.indexOf(addressKey);
    written.current = echo < 0 ? [addressKey] : written.current.slice(echo);
    if (echo < 0) adopt();
  }, [addressKey]);

  function update(change: SqlParams) {
    if (router.latestLocation.pathname !== "/sql") return;
    navigate({ search: (old) => ({ ...old, ...change }), replace: true, resetScroll: false });
  }
  const settle = useDebouncedCallback((script: Script) => {
    setSettled(script);
    const address = { ...script, ...keep(script.text) };
    written.current.push(keyOf(address));
    update(address);
  }, PAUSE_MS);

  function edit(change: Partial<Script>) {
    const script = { ...typed, ...change };
    setTyped(script);
    settle(script);
  }
  return { params, update, typed, settled, edition, edit };
}
