import { Button } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ReadingFields } from "./ReadingFields";
import { type Reading, toOptions } from "./reading";
import type { Report } from "./useImport";

type Props = { reading: Reading | undefined; report: Report; onApply: (reading: Reading) => void };

/** A new preview sends the file again, so it waits for the button and not for each key. */
export function ScriptSettings({ reading = {}, report, onApply }: Props) {
  const { t } = useTranslation("imports");
  const [draft, setDraft] = useState(reading);
  const isApplied = JSON.stringify(toOptions(draft)) === JSON.stringify(toOptions(reading));
  return (
    <>
      <ReadingFields
        reading={draft}
        found={report}
        onChange={(change) => setDraft({ ...draft, ...change })}
      />
      <Button variant="default" disabled={isApplied} onClick={() => onApply(draft)}>
        {t("readAgain")}
      </Button>
    </>
  );
}
