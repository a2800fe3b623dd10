import { Textarea, TextInput } from "@mantine/core";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import type { TranslationRow } from "./translations";

type Props = {
  rows: TranslationRow[];
  onChange: (rows: TranslationRow[]) => void;
  isMasked?: boolean;
  autoFocus?: boolean;
};

export function TranslationFields({ rows, onChange, isMasked, autoFocus }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  return rows.map((row, position) => {
    const field = (name: "name" | "description") => ({
      label: t(`edits.translations.${name}`, { language: format.language(row.language) }),
      lang: row.language,
      value: row[name],
      onChange: (event: { currentTarget: { value: string } }) =>
        onChange(rows.with(position, { ...row, [name]: event.currentTarget.value })),
    });
    return (
      <Fragment key={row.language}>
        <TextInput {...field("name")} data-autofocus={(autoFocus && position === 0) || undefined} />
        {!isMasked && <Textarea {...field("description")} autosize minRows={2} maxRows={8} />}
      </Fragment>
    );
  });
}
