import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { CopyButton } from "./CopyButton";

type Props = {
  title: string;
  hint: string;
  label: string;
  copyLabel: string;
  secret: string;
  onClose: () => void;
};

/** Shows a secret that the server will not tell again. */
export function SecretDialog({ title, hint, label, copyLabel, secret, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <Modal opened title={title} size={560} closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="md">
        <p>{hint}</p>
        <TextInput
          data-autofocus
          readOnly
          label={label}
          value={secret}
          onFocus={(event) => event.currentTarget.select()}
          rightSection={<CopyButton text={secret} label={copyLabel} />}
        />
        <Button ml="auto" onClick={onClose}>
          {t("imports.finish")}
        </Button>
      </Stack>
    </Modal>
  );
}
