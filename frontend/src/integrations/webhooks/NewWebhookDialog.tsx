import { Checkbox, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import type { NotificationKind } from "../../gql/graphql";
import { FormDialog } from "../../ui/FormDialog";
import { SecretDialog } from "../../ui/SecretDialog";
import { useFocusReturn } from "../../ui/useFocusReturn";
import classes from "../integrations.module.css";

const KINDS: NotificationKind[] = [
  "ENTITY_CREATE",
  "ENTITY_UPDATE",
  "ENTITY_DELETE",
  "CLASSIFICATION_ADD",
  "CLASSIFICATION_UPDATE",
  "CLASSIFICATION_DELETE",
];

const CreateDocument = graphql(`
  mutation CreateWebhook($url: String!, $operations: [NotificationKind!]!) {
    webhookCreate(url: $url, operations: $operations) {
      webhook { secret }
      userErrors { ...Mistake }
    }
  }
`);

export function NewWebhookDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("integrations");
  const { run, busy, problem } = useChange({ inline: true });
  const [url, setUrl] = useState("");
  const [chosen, setChosen] = useState<string[]>(KINDS);
  const [secret, setSecret] = useState<string>();
  useFocusReturn();

  async function create() {
    const operations = KINDS.filter((kind) => chosen.includes(kind));
    const variables = {
      url: url.trim(),
      operations: operations.length === KINDS.length ? [] : operations,
    };
    const data = await run(() => send(CreateDocument, variables));
    setSecret(data?.webhookCreate.webhook?.secret ?? undefined);
  }

  if (secret) {
    return (
      <SecretDialog
        title={t("webhooks.secretTitle")}
        hint={t("webhooks.secretHint")}
        label={t("webhooks.secret")}
        copyLabel={t("webhooks.copySecret")}
        secret={secret}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      title={t("webhooks.add")}
      action={t("actions.create")}
      busy={busy}
      disabled={!url.trim() || chosen.length === 0}
      problem={problem}
      onSubmit={create}
      // Closed now, it would lose the secret of a webhook that is made all the same.
      onClose={() => busy || onClose()}
    >
      <TextInput
        data-autofocus
        required
        inputMode="url"
        label={t("webhooks.url")}
        description={t("webhooks.urlHint")}
        placeholder="https://example.com/catalog-events"
        value={url}
        onChange={(event) => setUrl(event.currentTarget.value)}
      />
      <Checkbox.Group label={t("webhooks.operations")} value={chosen} onChange={setChosen}>
        <Stack gap="sm" mt="sm">
          {KINDS.map((kind) => (
            <Checkbox
              key={kind}
              value={kind}
              label={
                <>
                  {t(`webhooks.kinds.${kind}`)} <span className={classes.note}>{kind}</span>
                </>
              }
            />
          ))}
        </Stack>
      </Checkbox.Group>
    </FormDialog>
  );
}
