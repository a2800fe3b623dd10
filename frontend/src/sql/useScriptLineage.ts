import { useState } from "react";
import { useQuery } from "urql";
import { graphql } from "../gql";
import type { ScriptLineageQuery } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { toOptions } from "../imports/reading";
import type { Script } from "./useScript";

const ScriptLineageDocument = graphql(`
  query ScriptLineage($text: String!, $options: SqlOptions, $language: String) {
    sqlLineage(text: $text, options: $options) {
      dialect system defaultNamespace
      tables {
        name namespace isView isCreated
        columns { name }
        entity { ...EntityTitle lifecycle { state } }
      }
      loads {
        target inputs line code
        filters { ...Clause }
        columns { name steps { ...Clause } sources { table column direct } }
      }
      problems { line message }
    }
  }
`);

export type ScriptLineage = ScriptLineageQuery["sqlLineage"];

/**
 * The latest answer, and the one to draw: half-typed SQL that says nothing leaves the last graph
 * where it is.
 */
export function useScriptLineage(script: Script) {
  const isBlank = script.text.trim() === "";
  const [{ data, error, fetching }, refetch] = useQuery({
    query: ScriptLineageDocument,
    variables: { text: script.text, options: toOptions(script), language: useLanguage() },
    pause: isBlank,
  });
  const latest = isBlank ? undefined : data?.sqlLineage;
  const [kept, setKept] = useState(latest);
  const saysNothing = !latest || (latest.problems.length > 0 && latest.loads.length === 0);
  const drawn = !isBlank && saysNothing && kept?.loads.length ? kept : latest;
  if (drawn !== kept) setKept(drawn);
  return {
    latest,
    drawn,
    fetching,
    error: isBlank ? undefined : error,
    retry: () => refetch({ requestPolicy: "network-only" }),
  };
}
