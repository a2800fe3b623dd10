import { Checkbox, NativeSelect } from "@mantine/core";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { FieldGroup } from "../../types/FormPage";
import { KINDS, type Kind } from "../kinds";
import classes from "../sources.module.css";
import { signsIn } from "./address";
import { KIND_FIELDS } from "./kindFields";
import { PasteAddress } from "./PasteAddress";
import type { SourceForm } from "./useSourceForm";

export function ConnectionFields({ form, children }: { form: SourceForm; children?: ReactNode }) {
  const { t } = useTranslation("sources");
  const { connection, changeConnection } = form;
  const { kind, passwordFrom, dropsPassword } = connection;
  const KindFields = KIND_FIELDS[kind];

  return (
    <FieldGroup title={t("form.connection")}>
      <PasteAddress
        onRead={({ password, ...address }) =>
          changeConnection({
            ...address,
            password,
            ...(password && { passwordFrom: "", dropsPassword: false }),
          })
        }
      />
      <div className={classes.columns}>
        <NativeSelect
          label={t("form.kind")}
          data={KINDS.map((value) => ({ value, label: t(`form.kinds.${value}`) }))}
          value={kind}
          onChange={(event) => changeConnection({ kind: event.target.value as Kind })}
        />
        <KindFields form={form} />
      </div>
      {form.hasStoredPassword && signsIn(connection) && !passwordFrom && (
        <Checkbox
          label={t("form.dropPassword")}
          checked={dropsPassword}
          onChange={(event) => changeConnection({ dropsPassword: event.target.checked })}
        />
      )}
      {children}
      {form.answer && (
        <p role="status" className={classes.connected}>
          <Check />
          {t("form.connected")}
        </p>
      )}
    </FieldGroup>
  );
}
