import { Checkbox, NativeSelect, TextInput } from "@mantine/core";
import { Check } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { graphql } from "../../gql";
import { FieldGroup } from "../../types/FormPage";
import classes from "../sources.module.css";
import { KINDS, TLS_MODES, USUAL_PORTS } from "./address";
import { PasteAddress } from "./PasteAddress";
import type { SourceForm } from "./useSourceForm";

const SecretsDocument = graphql(`
  query SourceSecrets { sourceSecrets }
`);

const KIND_NAMES = { postgres: "PostgreSQL", mysql: "MySQL / MariaDB", sqlite: "SQLite" };

export function ConnectionFields({ form, children }: { form: SourceForm; children?: ReactNode }) {
  const { t } = useTranslation("sources");
  const { connection, changeConnection } = form;
  const { kind, passwordFrom, dropsPassword } = connection;
  const [{ data }] = useQuery({ query: SecretsDocument, context: NOT_LIVE });
  // The operator may have withdrawn the one that is stored.
  const secrets = [...new Set([...(data?.sourceSecrets ?? []), passwordFrom])].filter(Boolean);

  const field = (name: Exclude<keyof typeof connection, "dropsPassword">) => ({
    value: connection[name],
    autoComplete: "off",
    spellCheck: false,
    onChange: (event: ChangeEvent<{ value: string }>) =>
      changeConnection({ [name]: event.target.value }),
  });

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
          data={KINDS.map((value) => ({ value, label: KIND_NAMES[value] }))}
          {...field("kind")}
        />
        {kind === "sqlite" ? (
          <TextInput
            className={classes.wide}
            label={t("form.path")}
            placeholder="/data/shop.db"
            required
            {...field("path")}
          />
        ) : (
          <>
            <TextInput
              label={t("form.host")}
              placeholder="db.example.com"
              required
              {...field("host")}
            />
            <TextInput
              label={t("form.port")}
              type="number"
              min={1}
              max={65535}
              placeholder={USUAL_PORTS[kind]}
              {...field("port")}
            />
            <TextInput
              label={t("form.database")}
              required={kind === "postgres"}
              placeholder={kind === "mysql" ? t("form.allDatabases") : undefined}
              {...field("database")}
            />
            <TextInput label={t("form.user")} required {...field("user")} />
            <TextInput
              label={t("form.password")}
              type="password"
              disabled={passwordFrom !== "" || dropsPassword}
              placeholder={form.hasStoredPassword ? t("form.passwordKept") : undefined}
              {...field("password")}
              // Or the browser fills in the one for the catalog.
              autoComplete="new-password"
            />
            <NativeSelect
              label="TLS"
              data={TLS_MODES.map((value) => ({ value, label: t(`form.tls.${value}`) }))}
              {...field("tls")}
            />
            {secrets.length > 0 && (
              <NativeSelect
                label={t("form.secret")}
                data={[{ value: "", label: t("form.noSecret") }, ...secrets]}
                {...field("passwordFrom")}
              />
            )}
          </>
        )}
      </div>
      {form.hasStoredPassword && kind !== "sqlite" && !passwordFrom && (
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
