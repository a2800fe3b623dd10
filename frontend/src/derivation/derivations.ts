import { graphql } from "../gql";
import type { DerivationsQuery } from "../gql/graphql";

export const DerivationsDocument = graphql(`
  query Derivations($id: ID!, $language: String) {
    derivations(id: $id) {
      job { ...EntityTitle }
      expression file line
      steps { ...Clause }
      filters { ...Clause }
      sources { ...EntityTitle }
      influences { ...EntityTitle }
    }
  }
`);

export type Derivation = DerivationsQuery["derivations"][number];
export type Column = Derivation["sources"][number];
