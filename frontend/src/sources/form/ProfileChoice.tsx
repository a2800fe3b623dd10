import { Switch } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { FieldGroup } from "../../types/FormPage";
import { TRAITS } from "../kinds";
import type { SourceForm } from "./useSourceForm";

export function ProfileChoice({ form }: { form: SourceForm }) {
  const { t } = useTranslation("sources");
  if (!TRAITS[form.connection.kind].canProfile) return null;
  return (
    <FieldGroup title={t("profile.title")}>
      <Switch
        label={t("profile.label")}
        description={t("profile.hint")}
        checked={form.profile}
        onChange={(event) => form.setProfile(event.target.checked)}
      />
    </FieldGroup>
  );
}
