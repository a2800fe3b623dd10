import { Button, Group, TextInput } from "@mantine/core";
import { type FormEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Removable } from "../../entity/edit/EditableChips";
import { targetsOf } from "../../entity/edit/targets";
import { useEdits } from "../../entity/edit/useEdits";
import chips from "../../entity/entity.module.css";
import { useEditable } from "../../entity/viewpoint";
import { AddButton } from "../../ui/AddButton";
import { Fact } from "../../ui/Facts";
import { PopoverButton } from "../../ui/PopoverButton";
import { useAsset } from "../assetQuery";

export function LabelsFact() {
  const { t } = useTranslation();
  const { id, labels } = useAsset();
  const editable = useEditable();
  const { removeLabel } = useEdits(targetsOf(id));
  if (labels.length === 0 && !editable) return null;
  return (
    <Fact label={t("asset.labels")}>
      {labels.map((label) => (
        <Removable key={label} name={label} onRemove={() => removeLabel(label)}>
          <span className={chips.label}>{label}</span>
        </Removable>
      ))}
      {editable && (
        <PopoverButton button={<AddButton label={t("asset.addLabel")} />}>
          {(close) => <LabelForm onDone={close} />}
        </PopoverButton>
      )}
    </Fact>
  );
}

function LabelForm({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const { addLabel, busy, problem } = useEdits(targetsOf(useAsset().id), { inline: true });
  const [label, setLabel] = useState("");

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (await addLabel(label.trim())) onDone();
  }

  return (
    <Group component="form" gap="sm" align="start" wrap="nowrap" onSubmit={submit}>
      <TextInput
        flex={1}
        aria-label={t("asset.newLabel")}
        description={t("asset.labelHint")}
        inputWrapperOrder={["input", "description", "error"]}
        error={problem}
        value={label}
        onChange={(event) => setLabel(event.currentTarget.value)}
      />
      <Button type="submit" loading={busy} disabled={!label.trim()}>
        {t("actions.add")}
      </Button>
    </Group>
  );
}
