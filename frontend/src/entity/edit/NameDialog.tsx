import { TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { FormDialog } from "../../ui/FormDialog";
import { type ChangeOptions, useChange } from "./useChange";

type Props<Result> = {
  title: string;
  action: string;
  hint?: string;
  initial?: string;
  write: (name: string) => Promise<Result>;
  options?: (name: string) => ChangeOptions<Result>;
  onDone?: (result: Result) => void;
  onClose: () => void;
};

/** Asks for one name, to make something or rename it. */
export function NameDialog<Result>(props: Props<Result>) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [draft, setDraft] = useState(props.initial ?? "");
  const name = draft.trim();

  async function submit() {
    const result = await run(() => props.write(name), props.options?.(name));
    if (result === undefined) return;
    props.onClose();
    props.onDone?.(result);
  }

  return (
    <FormDialog
      title={props.title}
      action={props.action}
      busy={busy}
      disabled={name === "" || name === props.initial}
      problem={problem}
      onSubmit={submit}
      onClose={props.onClose}
    >
      <TextInput
        label={t("actions.name")}
        description={props.hint}
        data-autofocus
        value={draft}
        onChange={(event) => setDraft(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
