import { ActionIcon, Button } from "@mantine/core";
import { Plus, Trash2, Webhook } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import type { WebhooksQuery } from "../../gql/graphql";
import { listOf } from "../../i18n/listOf";
import { Card } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { EmptyState, ErrorState, Loading } from "../../ui/States";
import section from "../../ui/section.module.css";
import { usePageTitle } from "../../ui/usePageTitle";
import classes from "../integrations.module.css";
import { NewWebhookDialog } from "./NewWebhookDialog";

const WebhooksDocument = graphql(`
  query Webhooks { webhooks { id url operations behind failure } }
`);

const DeleteDocument = graphql(`
  mutation DeleteWebhook($id: ID!) { webhookDelete(id: $id) { userErrors { ...Mistake } } }
`);

export function WebhooksPage() {
  const { t } = useTranslation("integrations");
  const [{ data, error }, reread] = useQuery({ query: WebhooksDocument });
  const [isAdding, setIsAdding] = useState(false);
  const webhooks = data?.webhooks;
  usePageTitle(t("webhooks.title"));
  return (
    <Card>
      <div className={section.toolbar}>
        <p>
          <Muted>{t("webhooks.lead")}</Muted>
        </p>
        <div>
          <Button leftSection={<Plus />} onClick={() => setIsAdding(true)}>
            {t("webhooks.add")}
          </Button>
        </div>
      </div>
      {!webhooks && (error ? <ErrorState error={error} onRetry={() => reread()} /> : <Loading />)}
      {webhooks?.length === 0 && (
        <EmptyState icon={Webhook} title={t("webhooks.empty")} text={t("webhooks.emptyHint")}>
          <dl className={classes.ways}>
            <dt>{t("webhooks.allowing")}</dt>
            <dd>gazetteer serve --webhook-hosts HOST</dd>
          </dl>
        </EmptyState>
      )}
      {!!webhooks?.length && (
        <ul className={classes.rows} aria-label={t("webhooks.title")}>
          {webhooks.map((webhook) => (
            <WebhookRow key={webhook.id} {...webhook} />
          ))}
        </ul>
      )}
      {isAdding && <NewWebhookDialog onClose={() => setIsAdding(false)} />}
    </Card>
  );
}

function WebhookRow({ id, url, operations, behind, failure }: WebhooksQuery["webhooks"][number]) {
  const { t, i18n } = useTranslation("integrations");
  const { run } = useChange();
  const names = operations.map((operation) => t(`webhooks.kinds.${operation}`));
  const label = t("webhooks.deleteNamed", { url });

  const remove = () =>
    run(() => send(DeleteDocument, { id }), {
      done: t("webhooks.deleted"),
      confirm: {
        title: t("webhooks.askToDelete"),
        details: <p className={classes.about}>{t("webhooks.deleteHint", { url })}</p>,
        action: t("actions.delete"),
        danger: true,
      },
    });

  return (
    <li>
      <div className={classes.about}>
        <p className={classes.code}>{url}</p>
        <p className={classes.note}>{listOf(names, i18n.language) || t("webhooks.everything")}</p>
        <p>{behind > 0 ? t("webhooks.behind", { count: behind }) : t("webhooks.upToDate")}</p>
        {failure && <p className={classes.failure}>{t("webhooks.failure", { failure })}</p>}
      </div>
      <div className={classes.actions}>
        <ActionIcon aria-label={label} title={label} onClick={remove}>
          <Trash2 />
        </ActionIcon>
      </div>
    </li>
  );
}
