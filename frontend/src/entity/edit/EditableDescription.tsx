import { Pencil } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { EntityDescriptionFragment } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { AddButton } from "../../ui/AddButton";
import { Muted } from "../../ui/Facts";
import { Description } from "../Description";
import { translationIn } from "../labels";
import { Masked } from "../Masked";
import { masksDescription } from "../masks";
import { useAsOf, useEditable } from "../viewpoint";
import { DescriptionEditor } from "./DescriptionEditor";
import classes from "./description.module.css";
import { useDraft } from "./drafts";
import { saveDescription } from "./saveDescription";
import { useChange } from "./useChange";

type Props = {
  entity: EntityDescriptionFragment & { id: string; name: string; version: number };
  /** In a table's row. */
  inline?: boolean;
};

/** A description that turns into its own editor. What is edited is the text that is shown. */
export function EditableDescription({ entity, inline }: Props) {
  const { t } = useTranslation();
  const editable = useEditable();
  const { run, busy, problem } = useChange({ inline: true });
  const { id, name, version } = entity;
  const [draft, setDraft] = useDraft(id);
  const [wasOpenedHere, setWasOpenedHere] = useState(false);
  const isPast = useAsOf() !== undefined;
  const shown = translationIn(entity, useLanguage());
  // A draft keeps its language, though the page's may change under it.
  const language = draft && !isPast ? draft.language : shown?.language;
  const { description } = entity.translations.find((it) => it.language === language) ?? entity;
  const current = description ?? "";

  const button = useRef<HTMLButtonElement>(null);
  const isEditing = draft !== undefined;
  useEffect(() => {
    if (!isEditing && wasOpenedHere && document.activeElement === document.body) {
      button.current?.focus();
    }
  }, [isEditing, wasOpenedHere]);

  function open() {
    setWasOpenedHere(true);
    setDraft({ text: current, base: current, language });
  }

  async function save(typed: string) {
    const text = typed.trim();
    const saved =
      text === current ||
      (await run(() => saveDescription({ id, version, language, was: current, text }), {
        done: t("edits.description.done", { name }),
        undo: (undo) => undo(),
      }));
    if (saved) setDraft(undefined);
  }

  if (masksDescription(entity)) return <Masked />;
  if (draft && !isPast) {
    return (
      <DescriptionEditor
        label={t("edits.description.of", { name })}
        inline={inline}
        autoFocus={wasOpenedHere}
        text={draft.text}
        language={language}
        theirs={!busy && current !== draft.base ? current : undefined}
        busy={busy}
        problem={problem}
        onType={(text) => setDraft({ ...draft, text })}
        onSave={() => save(draft.text)}
        onCancel={() => setDraft(undefined)}
      />
    );
  }
  const isEmpty = !current && !entity.inheritedDescription;
  if (isEmpty && !editable) {
    return <Muted>{t(inline ? "entity.undescribed" : "entity.noDescription")}</Muted>;
  }
  return (
    <div className={classes.shown} data-inline={inline || undefined}>
      {!isEmpty && (
        <div>
          <Description entity={entity} inline={inline} />
        </div>
      )}
      {editable && (
        <AddButton
          ref={button}
          icon={isEmpty ? undefined : Pencil}
          text={isEmpty ? t("edits.description.add") : ""}
          label={t(isEmpty ? "edits.description.addTo" : "edits.description.edit", { name })}
          onClick={open}
        />
      )}
    </div>
  );
}
