import { graphql } from "../../gql";
import type { PoliciesQuery } from "../../gql/graphql";

export const PoliciesDocument = graphql(`
  query Policies($language: String) {
    policies {
      id name description disabled effect actions attributes
      appliesTo { users groups roles }
      except { users groups roles }
      selection {
        types
        classifications
        containers { ...EntityTitle }
        domains { ...EntityTitle }
        owners { ...EntityTitle }
        terms { ...EntityTitle }
      }
    }
  }
`);

export type Policy = PoliciesQuery["policies"][number];

export const CreatePolicyDocument = graphql(`
  mutation CreatePolicy($policy: PolicyInput!) {
    policyCreate(policy: $policy) { userErrors { ...Mistake } }
  }
`);

export const UpdatePolicyDocument = graphql(`
  mutation UpdatePolicy($id: ID!, $policy: PolicyInput!) {
    policyUpdate(id: $id, policy: $policy) { userErrors { ...Mistake } }
  }
`);

export const DeletePolicyDocument = graphql(`
  mutation DeletePolicy($id: ID!) { policyDelete(id: $id) { userErrors { ...Mistake } } }
`);
