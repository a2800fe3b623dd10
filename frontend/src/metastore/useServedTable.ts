import { useQuery } from "urql";
import { graphql } from "../gql";
import type { ServedTableQuery } from "../gql/graphql";

const ServedTableDocument = graphql(`
  query ServedTable($id: ID!) {
    hiveTable(id: $id) { definition { parameters partitionKeys { name dataType } } }
  }
`);

export type ServedTable = NonNullable<ServedTableQuery["hiveTable"]>["definition"];

/** What engines see of a table, if the metastore serves it. That is known only of the present. */
export function useServedTable(id: string, typeName: string | undefined, asOf: string | undefined) {
  const pause = typeName !== "hive_table" || !!asOf;
  const [{ data, error }] = useQuery({ query: ServedTableDocument, variables: { id }, pause });
  return {
    served: pause ? undefined : data?.hiveTable?.definition,
    isPending: !pause && !data && !error,
  };
}
