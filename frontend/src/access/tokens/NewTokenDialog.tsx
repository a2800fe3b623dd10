import { NativeSelect, Switch, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { CatalogPicker } from "../../catalogs/CatalogPicker";
import { useCatalogs } from "../../catalogs/useCatalogs";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import type { Action } from "../../gql/graphql";
import { useAbilities } from "../../session/useAbilities";
import { ChosenNames } from "../../ui/ChosenNames";
import { FormDialog } from "../../ui/FormDialog";
import { SecretDialog } from "../../ui/SecretDialog";
import { useFocusReturn } from "../../ui/useFocusReturn";
import { ActionsField } from "../ActionsField";
import { ACTIONS, POLICY_ACTIONS } from "../actions";

const DAY_MS = 86_400_000;
const LIVES_IN_DAYS = [7, 30, 90, 365];
const USUAL_LIFE_IN_DAYS = 90;

const CreateDocument = graphql(`
  mutation CreateApiToken($name: String!, $expiresAt: DateTime, $scopes: [Action!], $catalog: String) {
    apiTokenCreate(name: $name, expiresAt: $expiresAt, scopes: $scopes, catalog: $catalog) {
      apiToken { secret }
      userErrors { ...Mistake }
    }
  }
`);

export function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("access");
  const { run, busy, problem } = useChange({ inline: true });
  const { canAdminister } = useAbilities();
  const { areShown } = useCatalogs();
  const [name, setName] = useState("");
  const [days, setDays] = useState(USUAL_LIFE_IN_DAYS);
  const [isScoped, setIsScoped] = useState(true);
  const [scopes, setScopes] = useState<Action[]>(["SEE"]);
  const [catalogs, setCatalogs] = useState<string[]>([]);
  const [secret, setSecret] = useState<string | null>();
  useFocusReturn();

  async function create() {
    const variables = {
      name: name.trim(),
      expiresAt: days ? new Date(Date.now() + days * DAY_MS).toISOString() : null,
      scopes: isScoped ? scopes : null,
      catalog: catalogs[0],
    };
    const data = await run(() => send(CreateDocument, variables));
    setSecret(data?.apiTokenCreate.apiToken?.secret);
  }

  if (secret) {
    return (
      <SecretDialog
        title={t("tokens.secretTitle")}
        hint={t("tokens.secretHint")}
        label={t("tokens.secret")}
        copyLabel={t("tokens.copySecret")}
        {...{ secret, onClose }}
      />
    );
  }
  return (
    <FormDialog
      title={t("tokens.add")}
      action={t("actions.create")}
      size={620}
      {...{ busy, problem }}
      disabled={!name.trim() || (isScoped && scopes.length === 0)}
      onSubmit={create}
      // Closed now, it would lose the secret of a token that is made all the same.
      onClose={() => busy || onClose()}
    >
      <TextInput
        data-autofocus
        required
        label={t("actions.name")}
        description={t("tokens.nameHint")}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <NativeSelect
        label={t("tokens.expiry")}
        data={[
          ...LIVES_IN_DAYS.map((it) => ({ value: `${it}`, label: t("tokens.days", { days: it }) })),
          { value: "0", label: t("tokens.never") },
        ]}
        value={days}
        onChange={(event) => setDays(Number(event.currentTarget.value))}
      />
      {areShown && (
        <ChosenNames
          label={t("tokens.catalog")}
          description={t("tokens.catalogHint")}
          value={catalogs}
          onChange={setCatalogs}
        >
          <CatalogPicker label={t("tokens.catalog")} hideLabel onPick={(it) => setCatalogs([it])} />
        </ChosenNames>
      )}
      <Switch
        label={t("tokens.scoped")}
        checked={isScoped}
        onChange={(event) => setIsScoped(event.currentTarget.checked)}
      />
      {isScoped && (
        <ActionsField
          label={t("tokens.scopes")}
          description={t("tokens.scopesHint")}
          offered={canAdminister ? ACTIONS : POLICY_ACTIONS}
          value={scopes}
          onChange={setScopes}
        />
      )}
    </FormDialog>
  );
}
