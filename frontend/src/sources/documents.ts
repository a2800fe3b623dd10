import { graphql } from "../gql";
import type { SourceQuery } from "../gql/graphql";

graphql(`
  fragment SourceSummary on Source { id name address schedule { cron timeZone } nextRunAt }
`);

graphql(`
  fragment RunSummary on SourceRun { id state attempt dueAt startedAt endedAt tableCount }
`);

graphql(`
  fragment SchemaChangeRow on SchemaChange { kind entityId qualifiedName oldName oldType newType }
`);

export const SourceDocument = graphql(`
  query Source($id: ID!) {
    source(id: $id) {
      ...SourceSummary
      hasPassword
      passwordFrom
      schemas
      profile
      system { id }
      runs(first: 100) {
        ...RunSummary
        startedBy
        progress
        created
        updated
        unchanged
        removed
        problems { schema message }
        warnings
        failure
        schemaChangeCount
      }
    }
  }
`);

export type Source = NonNullable<SourceQuery["source"]>;
export type Run = Source["runs"][number];

export const RunDocument = graphql(`
  mutation RunSource($id: ID!, $allowDeletes: Boolean! = false) {
    sourceRun(id: $id, allowDeletes: $allowDeletes) { userErrors { ...Mistake } }
  }
`);
