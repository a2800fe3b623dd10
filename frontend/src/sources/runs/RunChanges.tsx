import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { graphql } from "../../gql";
import { ErrorState, Loading } from "../../ui/States";
import { ChangeTable } from "../ChangeTable";
import type { Run } from "../documents";

const ChangesDocument = graphql(`
  query RunChanges($id: ID!, $first: Int!) {
    source(id: $id) { runs(first: $first) { id schemaChanges { ...SchemaChangeRow } } }
  }
`);

type Props = { sourceId: string; run: Run; position: number };

/** Asked apart from the runs, which are polled: each may have a thousand changes. */
export function RunChanges({ sourceId, run, position }: Props) {
  const { t } = useTranslation("sources");
  const [{ data, error }, retry] = useQuery({
    query: ChangesDocument,
    variables: { id: sourceId, first: position + 1 },
    context: NOT_LIVE,
  });
  const changes = data?.source?.runs.find(({ id }) => id === run.id)?.schemaChanges;
  if (!changes) return error ? <ErrorState error={error} onRetry={() => retry()} /> : <Loading />;
  return (
    <ChangeTable
      label={t("run.counts.schemaChangeCount")}
      changes={changes}
      total={run.schemaChangeCount}
      linked
    />
  );
}
