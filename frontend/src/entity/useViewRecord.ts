import { useEffect } from "react";
import { useClient } from "urql";
import { graphql } from "../gql";

const RecordViewDocument = graphql(`
  mutation RecordView($id: ID!) {
    entityViewRecord(id: $id) { viewedId }
  }
`);

/** Counts a visit to an entity's page. The reader need not hear if that fails. */
export function useViewRecord(id: string | undefined) {
  const client = useClient();
  useEffect(() => {
    if (id) client.mutation(RecordViewDocument, { id }).toPromise();
  }, [client, id]);
}
