import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import { toast, toastError } from "../../ui/toast";

const RetryDocument = graphql(`
  mutation RetryDeadLetters($ids: [ID!]!) {
    deadLettersRetry(ids: $ids) { outcome { applied failed } userErrors { ...Mistake } }
  }
`);

const DiscardDocument = graphql(`
  mutation DiscardDeadLetters($ids: [ID!]!) {
    deadLettersDiscard(ids: $ids) { count userErrors { ...Mistake } }
  }
`);

export function useLetterActions() {
  const { t } = useTranslation("integrations");
  const { run, busy } = useChange();

  async function retry(ids: string[]) {
    if (busy) return;
    const outcome = (await run(() => send(RetryDocument, { ids })))?.deadLettersRetry.outcome;
    if (!outcome) return;
    const { applied, failed } = outcome;
    if (applied > 0 || failed === 0) toast(t("letters.applied", { count: applied }));
    if (failed > 0) toastError(t("letters.failed", { count: failed }), t("letters.failedHint"));
  }

  async function discard(ids: string[]) {
    if (busy) return;
    const data = await run(() => send(DiscardDocument, { ids }), {
      confirm: {
        title: t("letters.askToDiscard", { count: ids.length }),
        text: t("letters.discardHint"),
        action: t("letters.discard"),
        danger: true,
      },
    });
    if (data) toast(t("letters.discarded", { count: data.deadLettersDiscard.count ?? 0 }));
  }

  return { retry, discard, busy };
}
