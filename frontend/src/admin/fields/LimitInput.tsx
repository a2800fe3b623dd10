import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";

/** The greatest that GraphQL's `Int` holds. */
const GREATEST = 2 ** 31 - 1;

type Props = { label: string; value: number; onChange: (limit: number) => void };

/** A limit, where zero stands for none, as the server takes it. */
export function LimitInput({ label, value, onChange }: Props) {
  const { t } = useTranslation("admin");
  return (
    <TextInput
      type="number"
      min={1}
      max={GREATEST}
      label={label}
      placeholder={t("limits.none")}
      value={value || ""}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    />
  );
}
