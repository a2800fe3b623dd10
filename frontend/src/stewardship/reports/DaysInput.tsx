import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import classes from "../stewardship.module.css";

const TYPING_PAUSE_MS = 300;

type Props = { days: number; most: number; onChange: (days: number) => void };

export function DaysInput({ days, most, onChange }: Props) {
  const { t } = useTranslation("stewardship");
  /** What is being typed, which may be no number yet. */
  const [draft, setDraft] = useState<string>();
  const report = useDebouncedCallback(onChange, TYPING_PAUSE_MS);
  return (
    <TextInput
      className={classes.days}
      label={t("reports.days", { most })}
      type="number"
      min={1}
      max={most}
      required
      withAsterisk={false}
      value={draft ?? days}
      onChange={({ target }) => {
        setDraft(target.value);
        if (target.validity.valid) report(target.valueAsNumber);
      }}
      onBlur={() => {
        report.flush();
        setDraft(undefined);
      }}
    />
  );
}
