import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { isScript } from "../imports/files";
import { ImportFlow } from "../imports/ImportFlow";
import type { Given } from "../imports/useImport";
import { FormDialog } from "../ui/FormDialog";
import type { Script } from "./useScript";

type Props = { script: Script; onName: (file: string) => void; onClose: () => void };

/** Asks for a name, then imports the script like any file, with its preview. */
export default function SaveDialog({ script, onName, onClose }: Props) {
  // Asked for now, so that the preview does not hide the dialog while its texts load.
  const { t } = useTranslation("imports");
  const [name, setName] = useState(script.file ?? "");
  const [given, setGiven] = useState<Given>();
  const [id, onChange] = useState<string>();

  function preview() {
    const fileName = isScript(name.trim()) ? name.trim() : `${name.trim()}.sql`;
    const { dialect, system, namespace, variables } = script;
    onName(fileName);
    setGiven({
      file: new File([script.text], fileName),
      reading: { dialect, system, namespace, variables },
      onLeave: onClose,
    });
  }

  if (given) {
    return (
      <Modal opened size={880} title={t("sql.save")} closeOnClickOutside={false} onClose={onClose}>
        <Stack gap="md">
          <ImportFlow
            run={{ id, onChange }}
            given={given}
            nextStep={<Button onClick={onClose}>{t("imports.finish")}</Button>}
          />
        </Stack>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={t("sql.save")}
      action={t("sql.preview")}
      disabled={name.trim() === ""}
      onSubmit={preview}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label={t("sql.file")}
        description={t("sql.fileHint")}
        placeholder="revenue.sql"
        value={name}
        onChange={({ currentTarget }) => setName(currentTarget.value)}
      />
    </FormDialog>
  );
}
