import { Button, Checkbox, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import type { SavedSearch, SavedSearchInput } from "../../gql/graphql";
import { FormDialog } from "../../ui/FormDialog";
import { CreateSavedDocument, DeleteSavedDocument, UpdateSavedDocument } from "./documents";

type Props = {
  /** The search on show. */
  search: SavedSearchInput | undefined;
  name?: string;
  /** The saved search to change. Without it, a new one is made. */
  saved?: Pick<SavedSearch, "id" | "name" | "shared">;
  onClose: () => void;
};

export default function SaveDialog({ search, saved, onClose, ...props }: Props) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [draft, setDraft] = useState(saved?.name ?? props.name ?? "");
  const [shared, setShared] = useState(saved?.shared ?? false);
  const [replaces, setReplaces] = useState(false);
  const name = draft.trim();

  function write(): Promise<object> {
    if (!saved) return send(CreateSavedDocument, { name, shared, search: search ?? {} });
    const change = { name, shared, search: replaces ? search : undefined };
    return send(UpdateSavedDocument, { id: saved.id, ...change });
  }

  async function save() {
    if (await run(write, { done: t("change.saved", { name }) })) onClose();
  }

  async function remove({ id, name }: NonNullable<Props["saved"]>) {
    const deleted = await run(() => send(DeleteSavedDocument, { id }), {
      done: t("change.deleted", { name }),
      confirm: {
        title: t("search.saved.deleteAsk", { name }),
        action: t("actions.delete"),
        danger: true,
      },
    });
    if (deleted) onClose();
  }

  return (
    <FormDialog
      title={saved ? t("actions.editNamed", { name: saved.name }) : t("search.saved.save")}
      busy={busy}
      disabled={name === ""}
      problem={problem}
      aside={
        saved && (
          <Button variant="default" c="var(--danger)" onClick={() => remove(saved)}>
            {t("actions.delete")}
          </Button>
        )
      }
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label={t("actions.name")}
        data-autofocus
        value={draft}
        onChange={(event) => setDraft(event.currentTarget.value)}
      />
      <Checkbox
        label={t("search.saved.share")}
        checked={shared}
        onChange={() => setShared(!shared)}
      />
      {saved && search && (
        <Checkbox
          label={t("search.saved.replace")}
          checked={replaces}
          onChange={() => setReplaces(!replaces)}
        />
      )}
    </FormDialog>
  );
}
