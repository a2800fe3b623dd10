import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../api/refresh";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import type { EntityNameFragment } from "../gql/graphql";
import { Card } from "../ui/Card";
import { FormDialog } from "../ui/FormDialog";
import { ErrorState, Loading } from "../ui/States";
import { ChangeTable } from "./ChangeTable";

const LiveTableDocument = graphql(`
  query LiveTable($id: ID!) {
    liveTable(id: $id) { exists schemaChanges { ...SchemaChangeRow } }
  }
`);

const RefreshDocument = graphql(`
  mutation RefreshTable($id: ID!) { tableRefresh(id: $id) { userErrors { ...Mistake } } }
`);

type Props = {
  table: Pick<EntityNameFragment, "id" | "name" | "role">;
  sourceName: string;
  onClose: () => void;
};

/** A refresh may delete, so it is offered only beside what it would do. */
export function CompareDialog({ table: { id, name, role }, sourceName: source, onClose }: Props) {
  const { t } = useTranslation("sources");
  const { run, busy, problem } = useChange({ inline: true });
  const [{ data, error, fetching }, retry] = useQuery({
    query: LiveTableDocument,
    variables: { id },
    requestPolicy: "network-only",
    context: NOT_LIVE,
  });
  const live = data?.liveTable;
  const count = live?.schemaChanges.length ?? 0;
  const kind = role === "TOPIC" || role === "FILE" ? role : "TABLE";

  async function refresh() {
    const done = t("compare.done", { name });
    if (await run(() => send(RefreshDocument, { id }), { done })) onClose();
  }

  return (
    <FormDialog
      title={t("asset.compareWithSource")}
      action={t(live?.exists === false ? "compare.markDeleted" : `compare.refresh.${kind}`)}
      size={720}
      busy={busy}
      disabled={!live}
      problem={problem}
      onSubmit={refresh}
      onClose={onClose}
    >
      {fetching && !live && <Loading />}
      {!fetching && error && (
        <ErrorState error={error} title={t("compare.failed")} onRetry={() => retry()} />
      )}
      {live?.exists === false && <p>{t("compare.gone", { name, source })}</p>}
      {live?.exists && (
        <p>{count > 0 ? t("compare.differs", { count, source }) : t("compare.same", { source })}</p>
      )}
      {live?.exists && count > 0 && (
        <Card>
          <ChangeTable label={t("compare.differences")} changes={live.schemaChanges} />
        </Card>
      )}
    </FormDialog>
  );
}
