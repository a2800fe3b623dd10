import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { graphql } from "../../gql";
import { signsIn } from "./address";
import { AddressInput } from "./inputs";
import type { SourceForm } from "./useSourceForm";

const SecretsDocument = graphql(`
  query SourceSecrets { sourceSecrets }
`);

/** A typed password, or in its place one of the secrets that the operator allows. */
export function PasswordFields({ form, label }: { form: SourceForm; label: string }) {
  const { t } = useTranslation("sources");
  const { passwordFrom, dropsPassword } = form.connection;
  const [{ data }] = useQuery({ query: SecretsDocument, context: NOT_LIVE });
  // The operator may have withdrawn the one that is stored.
  const secrets = [...new Set([...(data?.sourceSecrets ?? []), passwordFrom])].filter(Boolean);
  const isUnused = !signsIn(form.connection);
  return (
    <>
      <AddressInput
        form={form}
        name="password"
        label={label}
        type="password"
        disabled={isUnused || passwordFrom !== "" || dropsPassword}
        placeholder={form.hasStoredPassword && !isUnused ? t("form.passwordKept") : undefined}
        // Or the browser fills in the one for the catalog.
        autoComplete="new-password"
      />
      {secrets.length > 0 && (
        <NativeSelect
          label={t("form.secret")}
          data={[{ value: "", label: t("form.noSecret") }, ...secrets]}
          disabled={isUnused}
          value={passwordFrom}
          onChange={(event) => form.changeConnection({ passwordFrom: event.target.value })}
        />
      )}
    </>
  );
}
