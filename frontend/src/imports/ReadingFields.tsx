import { NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { SqlDialect } from "../gql/graphql";
import { DIALECT_NAMES, DIALECTS } from "./dialects";
import classes from "./ReadingFields.module.css";
import { parseVariables, type Reading } from "./reading";

type Props = {
  reading: Reading;
  /** What the server worked out, which shows in the fields that are left empty. */
  found?: { dialect?: SqlDialect | null; system?: string | null; defaultNamespace?: string };
  onChange: (change: Reading) => void;
  children?: ReactNode;
};

export function ReadingFields({ reading, found, onChange, children }: Props) {
  const { t } = useTranslation();
  const automatic = (name: string | null | undefined) =>
    name ? t("sql.reading.found", { name }) : t("sql.reading.automatic");
  const field = (name: "system" | "namespace" | "variables", placeholder: string) => ({
    label: t(`sql.reading.${name}`),
    placeholder,
    spellCheck: false,
    value: reading[name] ?? "",
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      onChange({ [name]: currentTarget.value || undefined }),
  });
  const variables = reading.variables?.trim();
  const isUnreadable = variables && Object.keys(parseVariables(variables)).length === 0;
  const foundDialect =
    !reading.dialect && found?.dialect ? DIALECT_NAMES[found.dialect] : undefined;
  return (
    <div className={classes.fields}>
      <NativeSelect
        label={t("sql.reading.dialect")}
        data={[
          { value: "", label: automatic(foundDialect) },
          ...DIALECTS.map((value) => ({ value, label: DIALECT_NAMES[value] })),
        ]}
        value={reading.dialect ?? ""}
        onChange={({ currentTarget }) =>
          onChange({ dialect: DIALECTS.find((it) => it === currentTarget.value) })
        }
      />
      <TextInput {...field("system", automatic(found?.system))} />
      <TextInput {...field("namespace", automatic(found?.defaultNamespace))} />
      <TextInput
        {...field("variables", "db=ods, day=1")}
        error={isUnreadable && t("sql.reading.variablesHint")}
      />
      {children}
    </div>
  );
}
