import { Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { useFormat } from "../../i18n/useFormat";
import { useLanguage } from "../../i18n/useLanguage";
import { FormDialog } from "../../ui/FormDialog";
import { CreateTermDocument, placeOf } from "../mutations";
import { type Entry, namesOf } from "../names";

type Props = { into: Entry; onDone: (term: { id: string }) => void; onClose: () => void };

/** Asks for the least that makes a term useful. The rest is filled in on its page. */
export function NewTermDialog({ into, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [name, setName] = useState("");
  const [otherName, setOtherName] = useState("");
  const [description, setDescription] = useState("");
  const language = useLanguage() === "en" ? "zh-CN" : "en";

  async function create() {
    const details = {
      description: description.trim() || undefined,
      categories: into.role === "CATEGORY" ? [into.id] : [],
      translations: otherName.trim() ? [{ language, name: otherName.trim() }] : [],
    };
    const made = await run(async () => {
      const { glossary } = await placeOf(into.id);
      return (await send(CreateTermDocument, { glossary, name: name.trim(), details })).termCreate
        .term;
    });
    if (!made) return;
    onClose();
    onDone(made);
  }

  return (
    <FormDialog
      title={t("glossary.newTermIn", { name: namesOf(into).title })}
      action={t("actions.create")}
      busy={busy}
      disabled={!name.trim()}
      problem={problem}
      onSubmit={create}
      onClose={onClose}
    >
      <TextInput
        label={t("actions.name")}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <TextInput
        label={t("edits.translations.name", { language: useFormat().language(language) })}
        lang={language}
        value={otherName}
        onChange={(event) => setOtherName(event.currentTarget.value)}
      />
      <Textarea
        label={t("glossary.term.definition")}
        autosize
        minRows={3}
        value={description}
        onChange={(event) => setDescription(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
