import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "../entity/edit/useChange";

/** What a dialog edits, and the way to save it, after which the dialog closes. */
export function useDraft<Draft extends { name: string }>(initial: Draft, onClose: () => void) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [draft, setDraft] = useState(initial);
  const name = draft.name.trim();
  return {
    draft,
    change: (changes: Partial<Draft>) => setDraft((now) => ({ ...now, ...changes })),
    /** The props of its `FormDialog`. */
    form: (write: (draft: Draft) => Promise<unknown>) => ({
      busy,
      problem,
      onClose,
      async onSubmit() {
        const done = t("change.saved", { name });
        if (await run(() => write({ ...draft, name }), { done })) onClose();
      },
    }),
  };
}

/**
 * Saving under a name replaces whatever has it, so a new one must not take one that is in use.
 * It goes by the names when the dialog opened, since its own is among them once it is saved.
 */
export function useIsTaken(taken: string[], name: string): boolean {
  const [atFirst] = useState(taken);
  return atFirst.includes(name.trim());
}
