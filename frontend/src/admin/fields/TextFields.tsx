import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";

type Props = { value: string; onChange: (text: string) => void };

type NameProps = Props & { description?: string; isTaken?: boolean };

export function NameInput({ description, isTaken, value, onChange }: NameProps) {
  const { t } = useTranslation();
  return (
    <TextInput
      data-autofocus
      required
      autoComplete="off"
      label={t("actions.name")}
      description={description}
      error={isTaken && t("errors.ALREADY_EXISTS")}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function DescriptionInput({ value, onChange }: Props) {
  const { t } = useTranslation("admin");
  return (
    <TextInput
      data-autofocus
      label={t("description")}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
