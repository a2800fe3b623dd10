import type { ComponentType } from "react";
import { useTranslation } from "react-i18next";
import { type Kind, TRAITS } from "../kinds";
import classes from "../sources.module.css";
import { OPTIONS, signsIn } from "./address";
import { AddressChoice, AddressInput } from "./inputs";
import { PasswordFields } from "./PasswordFields";
import type { SourceForm } from "./useSourceForm";

type Props = { form: SourceForm };

/** An address is shown to all administrators, so it must not carry `user:password@`. */
const WEB_ADDRESS = " *https?://[^@]+";

function Host({ form, example }: Props & { example: string }) {
  const { t } = useTranslation("sources");
  return (
    <>
      <AddressInput form={form} name="host" label={t("form.host")} placeholder={example} required />
      <AddressInput
        form={form}
        name="port"
        label={t("form.port")}
        type="number"
        min={1}
        max={65535}
        placeholder={TRAITS[form.connection.kind].usualPort}
      />
    </>
  );
}

function Tls({ form, kind }: Props & { kind: "postgres" | "kafka" }) {
  const { t } = useTranslation("sources");
  return (
    <AddressChoice
      form={form}
      name="sslmode"
      label="TLS"
      values={OPTIONS[kind].sslmode}
      labelOf={(mode) => t(`form.tls.${mode}`)}
    />
  );
}

function Encoding({ form }: Props) {
  const { t } = useTranslation("sources");
  return (
    <AddressChoice
      form={form}
      name="encoding"
      label={t("form.encoding")}
      values={OPTIONS.file.encoding}
      labelOf={(encoding) => t(`form.encodings.${encoding}`)}
    />
  );
}

function Database({ form }: Props) {
  const { t } = useTranslation("sources");
  const { kind } = form.connection;
  return (
    <>
      <Host form={form} example="db.example.com" />
      <AddressInput
        form={form}
        name="database"
        label={t("form.database")}
        required={kind === "postgres"}
        placeholder={kind === "mysql" ? t("form.allDatabases") : undefined}
      />
      <AddressInput form={form} name="user" label={t("form.user")} required />
      <PasswordFields form={form} label={t("form.password")} />
      <Tls form={form} kind="postgres" />
    </>
  );
}

function Sqlite({ form }: Props) {
  const { t } = useTranslation("sources");
  return (
    <AddressInput
      form={form}
      name="path"
      className={classes.wide}
      label={t("form.path")}
      placeholder="/data/shop.db"
      required
    />
  );
}

function Metastore({ form }: Props) {
  return <Host form={form} example="metastore.example.com" />;
}

function Kafka({ form }: Props) {
  const { t } = useTranslation("sources");
  return (
    <>
      <Host form={form} example="kafka.example.com" />
      <AddressInput
        form={form}
        name="registry"
        className={classes.wide}
        label={t("form.registry")}
        placeholder="http://registry.example.com:8081"
        pattern={WEB_ADDRESS}
        title={t("form.webAddress")}
      />
      <Tls form={form} kind="kafka" />
      <AddressInput form={form} name="user" label={t("form.user")} placeholder={t("form.noUser")} />
      <PasswordFields form={form} label={t("form.password")} />
      {signsIn(form.connection) && (
        <AddressChoice
          form={form}
          name="mechanism"
          label={t("form.mechanism")}
          values={OPTIONS.kafka.mechanism}
          labelOf={(mechanism) => mechanism.toUpperCase()}
        />
      )}
    </>
  );
}

function Folder({ form }: Props) {
  const { t } = useTranslation("sources");
  return (
    <>
      <AddressInput
        form={form}
        name="path"
        label={t("form.folder")}
        placeholder="/data/lake"
        pattern=" */.*"
        title={t("form.wholePath")}
        required
      />
      <Encoding form={form} />
    </>
  );
}

function Bucket({ form }: Props) {
  const { t } = useTranslation("sources");
  return (
    <>
      <AddressInput form={form} name="bucket" label={t("form.bucket")} required />
      <AddressInput
        form={form}
        name="path"
        label={t("form.prefix")}
        placeholder={t("form.noPrefix")}
      />
      <AddressInput
        form={form}
        name="endpoint"
        label={t("form.endpoint")}
        placeholder={t("form.noEndpoint")}
        pattern={WEB_ADDRESS}
        title={t("form.webAddress")}
      />
      <AddressInput form={form} name="region" label={t("form.region")} placeholder="us-east-1" />
      <AddressChoice
        form={form}
        name="style"
        label={t("form.style")}
        values={OPTIONS.s3.style}
        labelOf={(style) => t(`form.styles.${style}`)}
      />
      <AddressInput
        form={form}
        name="user"
        label={t("form.accessKey")}
        placeholder={t("form.noAccessKey")}
      />
      <PasswordFields form={form} label={t("form.secretKey")} />
      <Encoding form={form} />
    </>
  );
}

/** The fields that make up each kind's address. */
export const KIND_FIELDS: Record<Kind, ComponentType<Props>> = {
  postgres: Database,
  mysql: Database,
  sqlite: Sqlite,
  thrift: Metastore,
  kafka: Kafka,
  file: Folder,
  s3: Bucket,
};
