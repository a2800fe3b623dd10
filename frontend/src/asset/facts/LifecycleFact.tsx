import { Radio, Stack, Textarea } from "@mantine/core";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { EntityField } from "../../entity/EntityField";
import { SetLifecycleDocument } from "../../entity/edit/mutations";
import { useChange } from "../../entity/edit/useChange";
import { isBusiness } from "../../entity/roles";
import { StateChip } from "../../entity/StateChip";
import { useEditable } from "../../entity/viewpoint";
import type { LifecycleState } from "../../gql/graphql";
import { AddButton } from "../../ui/AddButton";
import { Fact } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import { type Asset, hasLink, useAsset } from "../assetQuery";

const CHOICES = ["DRAFT", "CERTIFIED", "DEPRECATED", "NONE"] as const;

/** Readers see the state beside the title, so this is for editors alone. */
export function LifecycleFact() {
  const { t } = useTranslation();
  const asset = useAsset();
  const [isEditing, setIsEditing] = useState(false);
  const state = asset.lifecycle?.state;
  if (!useEditable() || !hasLink(asset, "successor") || isBusiness(asset.role)) return null;
  return (
    <Fact label={t("asset.lifecycle.label")}>
      <StateChip state={state} />
      <AddButton
        label={t("asset.lifecycle.choose")}
        icon={state ? Pencil : undefined}
        text={state ? "" : t("asset.choose")}
        onClick={() => setIsEditing(true)}
      />
      {isEditing && <LifecycleDialog onClose={() => setIsEditing(false)} />}
    </Fact>
  );
}

function LifecycleDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { id, lifecycle } = useAsset();
  const { run, busy, problem } = useChange({ inline: true });
  const [state, setState] = useState<LifecycleState | "NONE">(lifecycle?.state ?? "NONE");
  const [note, setNote] = useState(lifecycle?.note ?? "");
  const [successor, setSuccessor] = useState(lifecycle?.successor ?? null);

  const put = (to: Asset["lifecycle"]) =>
    send(SetLifecycleDocument, {
      entities: [{ id }],
      to: to && {
        state: to.state,
        note: to.note,
        successor: to.successor && { id: to.successor.id },
      },
    });

  async function save() {
    const next =
      state === "NONE"
        ? null
        : {
            state,
            note: note.trim() || null,
            successor: state === "DEPRECATED" ? successor : null,
          };
    const options = { done: t("asset.lifecycle.done"), undo: () => put(lifecycle) };
    if (await run(() => put(next), options)) onClose();
  }

  return (
    <FormDialog
      title={t("asset.lifecycle.choose")}
      busy={busy}
      problem={problem}
      onSubmit={save}
      onClose={onClose}
    >
      <Radio.Group label={t("asset.lifecycle.question")} value={state} onChange={setState}>
        <Stack gap="sm" mt="sm">
          {CHOICES.map((choice) => (
            <Radio
              key={choice}
              value={choice}
              data-autofocus={choice === state || undefined}
              label={choice === "NONE" ? t("values.unset") : t(`lifecycle.${choice}`)}
              description={choice !== "NONE" && t(`asset.lifecycle.${choice}`)}
            />
          ))}
        </Stack>
      </Radio.Group>
      {state !== "NONE" && (
        <Textarea
          label={t("asset.lifecycle.note")}
          autosize
          minRows={2}
          value={note}
          onChange={(event) => setNote(event.currentTarget.value)}
        />
      )}
      {state === "DEPRECATED" && (
        <EntityField
          label={t("asset.lifecycle.successor")}
          exclude={[id]}
          value={successor ? [successor] : []}
          onChange={([chosen]) => setSuccessor(chosen ?? null)}
        />
      )}
    </FormDialog>
  );
}
