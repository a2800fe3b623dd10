import { Input, NativeSelect, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { isRole, ROLES } from "../../entity/roles";
import type { PresentationInput } from "../../gql/graphql";
import classes from "../types.module.css";

const SOURCES = ["parent", "name", "description", "dataType", "code"] as const;

const namesIn = (text: string) =>
  text
    .split(/[,，]/)
    .map((name) => name.trim())
    .filter(Boolean);

type Props = { value: PresentationInput; onChange: (value: PresentationInput) => void };

export function PresentationFields({ value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <>
      <NativeSelect
        label={t("types.role")}
        description={t("types.roleHint")}
        data={[
          { value: "", label: t("types.presentation.inherited") },
          ...ROLES.map((role) => ({ value: role, label: t(`roles.${role}`) })),
        ]}
        value={value.role ?? ""}
        onChange={({ currentTarget }) =>
          onChange({ ...value, role: isRole(currentTarget.value) ? currentTarget.value : null })
        }
      />
      <Input.Description>{t("types.presentation.hint")}</Input.Description>
      <div className={classes.columns}>
        {SOURCES.map((source) => (
          <TextInput
            key={source}
            label={t(`types.presentation.${source}`)}
            placeholder={t("types.presentation.inherited")}
            defaultValue={value[source]?.join(", ")}
            onChange={(event) =>
              onChange({ ...value, [source]: namesIn(event.currentTarget.value) })
            }
          />
        ))}
      </div>
    </>
  );
}
