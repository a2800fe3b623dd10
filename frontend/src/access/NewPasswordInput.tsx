import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";

const SHORTEST = 8;

type Props = {
  label: string;
  autoFocus?: boolean;
  value: string;
  onChange: (text: string) => void;
};

export function NewPasswordInput({ label, autoFocus, value, onChange }: Props) {
  const { t } = useTranslation("access");
  return (
    <TextInput
      type="password"
      autoComplete="new-password"
      required
      minLength={SHORTEST}
      data-autofocus={autoFocus || undefined}
      label={label}
      description={t("password.hint", { shortest: SHORTEST })}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
