import { Button, SegmentedControl, Textarea } from "@mantine/core";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import { isComposing } from "../../ui/keys";
import { Markdown } from "../../ui/Markdown";
import { InlineError } from "../../ui/States";
import classes from "./description.module.css";

const MODES = ["write", "preview"] as const;

function caretAtEnd(area: HTMLTextAreaElement | null) {
  area?.setSelectionRange(area.value.length, area.value.length);
}

type Props = {
  label: string;
  /** In a row, where Enter saves and there is no preview. */
  inline: boolean | undefined;
  autoFocus: boolean;
  text: string;
  /** Set when the text is a translation. */
  language: string | undefined;
  /** What someone else has saved since the editor was opened. */
  theirs: string | undefined;
  busy: boolean;
  problem: string | undefined;
  onType: (text: string) => void;
  onSave: () => void;
  onCancel: () => void;
};

export function DescriptionEditor(props: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const { inline, text, language, theirs, busy } = props;
  const [mode, setMode] = useState<(typeof MODES)[number]>("write");

  function handleKey(event: KeyboardEvent) {
    if (isComposing(event) || busy) return;
    const saves = event.ctrlKey || event.metaKey || (inline && !event.shiftKey);
    if (event.key === "Escape") props.onCancel();
    if (event.key !== "Enter" || !saves) return;
    event.preventDefault();
    props.onSave();
  }

  return (
    <div className={classes.editor} data-inline={inline || undefined}>
      {mode === "preview" ? (
        <div className={classes.preview}>
          <Markdown text={text} />
        </div>
      ) : (
        <Textarea
          ref={caretAtEnd}
          aria-label={props.label}
          autoFocus={props.autoFocus}
          autosize
          minRows={inline ? 1 : 3}
          maxRows={20}
          readOnly={busy}
          value={text}
          onChange={(event) => props.onType(event.currentTarget.value)}
          onKeyDown={handleKey}
        />
      )}
      {theirs !== undefined && (
        <div className={classes.theirs} role="status">
          <strong>{t("edits.description.theirs")}</strong>
          <Markdown text={theirs || t("entity.undescribed")} inline />
        </div>
      )}
      {props.problem && <InlineError>{props.problem}</InlineError>}
      <div className={classes.controls}>
        <Button loading={busy} onClick={props.onSave}>
          {t("actions.save")}
        </Button>
        <Button variant="default" onClick={props.onCancel}>
          {t("actions.cancel")}
        </Button>
        <small>
          {language &&
            `${t("edits.description.translation", { language: format.language(language) })} `}
          {!inline && t("edits.description.hint")}
        </small>
        {!inline && (
          <SegmentedControl
            aria-label={t("edits.description.mode")}
            data={MODES.map((value) => ({ value, label: t(`edits.description.${value}`) }))}
            value={mode}
            onChange={setMode}
          />
        )}
      </div>
    </div>
  );
}
