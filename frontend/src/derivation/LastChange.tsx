import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePagedList, useReadToEnd } from "../api/usePagedList";
import { graphql } from "../gql";
import { useFormat } from "../i18n/useFormat";
import { describeError } from "../ui/describeError";
import { Fact, Muted } from "../ui/Facts";
import { InlineError } from "../ui/States";

const JobCodeDocument = graphql(`
  query JobCode($id: ID!) {
    entity(id: $id) { id code createdAt createdBy attributes { name json } }
  }
`);

const JobUpdatesDocument = graphql(`
  query JobUpdates($id: ID!, $after: String) {
    history(filter: { entity: $id, kinds: [UPDATED] }, first: 100, after: $after) {
      nodes { cursor time actor details { name } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** A row for `Facts`: when a job's SQL last changed. Runs and shifted lines do not count. */
export function LastChange({ jobId: id }: { jobId: string }) {
  const { t } = useTranslation();
  const format = useFormat();
  const [{ data, error }] = useQuery({ query: JobCodeDocument, variables: { id } });
  const updates = usePagedList(JobUpdatesDocument, { id }, ({ history }) => history);
  const job = data?.entity;
  // Each type has its own name for the attribute that holds the code.
  const holders = job?.attributes.filter(({ json }) => json === job.code).map(({ name }) => name);
  const change = updates.items?.find(({ details }) =>
    details.some(({ name }) => holders?.includes(name ?? "")),
  );
  useReadToEnd(updates, Boolean(job?.code) && !change);

  function content() {
    const failure = error ?? updates.error;
    if (failure) return <InlineError>{describeError(failure, t)}</InlineError>;
    if (!job || !(change || (updates.items && !updates.hasMore))) return <Muted>…</Muted>;
    const time = change?.time ?? job.createdAt;
    const facts = { time: format.time(time), author: change?.actor ?? job.createdBy };
    if (!change) return <Muted>{t("sql.derivation.unchanged", facts)}</Muted>;
    return (
      <>
        <time dateTime={time} title={format.ago(time)}>
          {t("sql.derivation.changed", facts)}
        </time>
        <Link
          to="/asset/$id"
          params={{ id }}
          search={{ tab: "history", topic: "values", at: time }}
        >
          {t("sql.derivation.seeChange")}
        </Link>
      </>
    );
  }
  if (job && !job.code) return null;
  return <Fact label={t("sql.derivation.lastChange")}>{content()}</Fact>;
}
