import { graphql } from "../../gql";

graphql(`
  fragment TagRuleFacts on TagRule { typeName patterns looksLike }
`);

export const TagRulesDocument = graphql(`
  query TagRules { tagRules { ...TagRuleFacts } }
`);

export const SetTagRulesDocument = graphql(`
  mutation SetTagRules($rules: [TagRuleInput!]) {
    tagRulesSet(rules: $rules) { userErrors { ...Mistake } }
  }
`);
