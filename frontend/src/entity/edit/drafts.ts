import { useState } from "react";

/** What is being typed, beside the text that it started from and that text's language. */
export type Draft = { text: string; base: string; language: string | undefined };

// Kept outside React, so that a row that scrolls away or a tab that is left loses nothing.
const drafts = new Map<string, Draft>();

export const hasDraft = (key: string) => drafts.has(key);

function warnBeforeLeaving(event: Event) {
  if ([...drafts.values()].some(({ text, base }) => text !== base)) event.preventDefault();
}

/** The draft under a key that does not change while the component lives. */
export function useDraft(key: string) {
  const [draft, setDraft] = useState(drafts.get(key));
  function keep(next: Draft | undefined) {
    if (next) drafts.set(key, next);
    else drafts.delete(key);
    window.addEventListener("beforeunload", warnBeforeLeaving);
    setDraft(next);
  }
  return [draft, keep] as const;
}
