import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";

const TYPING_PAUSE_MS = 150;

type Props = {
  label: string;
  className?: string;
  autoFocus?: boolean;
  /** The filter in force, as a rule from the address. */
  value: string | undefined;
  onChange: (text: string | undefined) => void;
};

/** A box that filters after a pause in typing, and never on half-typed pinyin. */
export function FilterInput({ label, className, autoFocus, value, onChange }: Props) {
  const [draft, setDraft] = useState(value ?? "");
  const composing = useRef(false);
  const sent = useRef(value);
  const sendSoon = useDebouncedCallback((typed: string) => {
    sent.current = typed.trim() || undefined;
    onChange(sent.current);
  }, TYPING_PAUSE_MS);

  // Follow the value when something else changes it, but never undo newer typing.
  useEffect(() => {
    if (value === sent.current) return;
    sent.current = value;
    setDraft(value ?? "");
  }, [value]);

  function edit(typed: string) {
    setDraft(typed);
    if (!composing.current) sendSoon(typed);
  }

  return (
    <TextInput
      className={className}
      aria-label={label}
      placeholder={label}
      autoComplete="off"
      data-autofocus={autoFocus || undefined}
      leftSection={<Search size={14} />}
      value={draft}
      onChange={(event) => edit(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      onCompositionStart={() => {
        composing.current = true;
      }}
      onCompositionEnd={(event) => {
        composing.current = false;
        edit(event.currentTarget.value);
      }}
    />
  );
}
