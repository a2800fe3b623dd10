import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { FormDialog } from "../../ui/FormDialog";
import { UpdateEntityDocument } from "./mutations";
import { TranslationFields } from "./TranslationFields";
import { changedTranslations, type Translation, translationRows } from "./translations";
import { useChange } from "./useChange";

type Props = {
  entity: { id: string; translations: Translation[]; maskedAttributes: string[] };
  onClose: () => void;
};

export function TranslationsDialog({ entity, onClose }: Props) {
  const { id, translations, maskedAttributes } = entity;
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [was] = useState(() => translationRows(translations));
  const [rows, setRows] = useState(was);

  const turn = (from: typeof was, to: typeof was) =>
    send(UpdateEntityDocument, { id, change: { translations: changedTranslations(from, to) } });

  async function save() {
    const options = { done: t("edits.translations.done"), undo: () => turn(rows, was) };
    if (await run(() => turn(was, rows), options)) onClose();
  }

  return (
    <FormDialog
      title={t("edits.translations.title")}
      busy={busy}
      problem={problem}
      onSubmit={save}
      onClose={onClose}
    >
      <TranslationFields
        autoFocus
        rows={rows}
        onChange={setRows}
        isMasked={maskedAttributes.includes("$translatedDescriptions")}
      />
    </FormDialog>
  );
}
