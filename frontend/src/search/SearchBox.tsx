import { TextInput } from "@mantine/core";
import { useDebouncedCallback, useHotkeys } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import classes from "./SearchBox.module.css";

const TYPING_PAUSE_MS = 200;
/** Safari ends a composition before it reports the Enter that ended it, and marks it only so. */
const COMPOSITION_KEY_CODE = 229;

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
    if (isLive && !composing.current) searchSoon(typed);
  }

  function searchOnEnter({ key, keyCode }: KeyboardEvent) {
    if (key !== "Enter" || composing.current || keyCode === COMPOSITION_KEY_CODE) return;
    searchSoon.cancel();
    search(draft);
  }

  return (
    <search>
      <TextInput
        ref={input}
        type="search"
        classNames={{ input: isLive ? classes.pageInput : classes.headerInput }}
        aria-label={t("search.title")}
        aria-keyshortcuts="Control+K Meta+K"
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
        onKeyDown={searchOnEnter}
        onCompositionStart={() => {
          composing.current = true;
        }}
        onCompositionEnd={(event) => {
          composing.current = false;
          edit(event.currentTarget.value);
        }}
      />
    </search>
  );
}
