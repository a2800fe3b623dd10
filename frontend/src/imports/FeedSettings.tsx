import { Button, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

type Props = { system: string | undefined; onApply: (system: string | undefined) => void };

/** A new preview sends the file again, so it waits for the button and not for each key. */
export function FeedSettings({ system = "", onApply }: Props) {
  const { t } = useTranslation("imports");
  const [draft, setDraft] = useState(system);
  return (
    <>
      <TextInput
        label={t("feedSystem")}
        placeholder={t("sql.reading.automatic")}
        spellCheck={false}
        value={draft}
        onChange={({ currentTarget }) => setDraft(currentTarget.value)}
      />
      <Button
        variant="default"
        disabled={draft.trim() === system}
        onClick={() => onApply(draft.trim() || undefined)}
      >
        {t("readAgain")}
      </Button>
    </>
  );
}
