import { TextInput } from "@mantine/core";
import { useDebouncedCallback, useHotkeys } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type KeyboardEvent, lazy, Suspense, useEffect, useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { isComposing } from "../../ui/keys";
import classes from "./SearchBox.module.css";
import type { SuggestionKeys } from "./Suggestions";

const Suggestions = lazy(() => import("./Suggestions"));

const TYPING_PAUSE_MS = 200;

type Props = {
  /** The text being searched for. Given, it makes this a page's own box, which searches as one types. */
  text?: string;
  onSearch: (text: string) => void;
};

export function SearchBox({ text, onSearch }: Props) {
  const { t } = useTranslation();
  const isLive = text !== undefined;
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(text ?? "");
  const composing = useRef(false);
  const searched = useRef(text);
  /** The text that suggestions are open for. It never holds half-typed pinyin. */
  const [suggestedFor, setSuggestedFor] = useState<string>();
  const suggestionsId = useId();
  const suggestionKeys = useRef<SuggestionKeys>(null);
  const [activeId, setActiveId] = useState<string>();
  const close = () => setSuggestedFor(undefined);
  const offer = () => setSuggestedFor(isLive ? undefined : draft);

  function search(typed: string) {
    searched.current = typed.trim();
    onSearch(searched.current);
  }
  const searchSoon = useDebouncedCallback(search, TYPING_PAUSE_MS);

  // Follow the address when something else changes it, but never undo newer typing.
  useEffect(() => {
    if (text === searched.current) return;
    searched.current = text;
    setDraft(text ?? "");
  }, [text]);

  useHotkeys([["mod+K", () => input.current?.select()]], []);

  function edit(typed: string) {
    setDraft(typed);
    if (composing.current) return;
    setSuggestedFor(typed);
    if (isLive) searchSoon(typed);
  }

  function searchNow() {
    searchSoon.cancel();
    close();
    search(draft);
  }

  function leave() {
    setDraft("");
    input.current?.blur();
  }

  function hearKey(event: KeyboardEvent) {
    if (composing.current || isComposing(event)) return;
    if (suggestionKeys.current?.(event.key)) event.preventDefault();
    else if (event.key === "Enter") searchNow();
    else if (event.key === "ArrowDown") offer();
    else if (event.key === "Escape" && suggestedFor !== undefined) {
      // The browser would clear the box as well.
      event.preventDefault();
      close();
    }
  }

  return (
    <search className={classes.search}>
      <TextInput
        ref={input}
        type="search"
        classNames={{ input: isLive ? classes.pageInput : classes.headerInput }}
        aria-label={t("search.title")}
        aria-keyshortcuts="Control+K Meta+K"
        aria-autocomplete="list"
        aria-haspopup="listbox"
        aria-controls={activeId && suggestionsId}
        aria-activedescendant={activeId}
        placeholder={t("search.placeholder")}
        autoComplete="off"
        autoFocus={isLive}
        leftSection={<Search />}
        rightSection={<kbd className={classes.shortcut}>Ctrl K</kbd>}
        rightSectionWidth="var(--shortcut-width)"
        rightSectionPointerEvents="none"
        className={classes.box}
        value={draft}
        onChange={(event) => edit(event.currentTarget.value)}
        onKeyDown={hearKey}
        onFocus={offer}
        onBlur={close}
        onCompositionStart={() => {
          composing.current = true;
        }}
        onCompositionEnd={(event) => {
          composing.current = false;
          edit(event.currentTarget.value);
        }}
      />
      {suggestedFor !== undefined && (
        <Suspense>
          <Suggestions
            id={suggestionsId}
            keys={suggestionKeys}
            text={suggestedFor}
            offersHits={!isLive}
            onActive={setActiveId}
            onComplete={edit}
            onSearch={searchNow}
            onLeave={leave}
          />
        </Suspense>
      )}
    </search>
  );
}
