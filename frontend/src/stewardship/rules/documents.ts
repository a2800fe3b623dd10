import { graphql } from "../../gql";

graphql(`
  fragment TagRuleFacts on TagRule { typeName patterns values }
`);

export const TagRulesDocument = graphql(`
  query TagRules { tagRules { ...TagRuleFacts } }
`);

export const SetTagRulesDocument = graphql(`
  mutation SetTagRules($rules: [TagRuleInput!]) {
    tagRulesSet(rules: $rules) { userErrors { ...Mistake } }
  }
`);
