import { send } from "../api/send";
import { graphql } from "../gql";
import type { NameRuleInput } from "../gql/graphql";
import type { Rule } from "./groups";

const CreateDocument = graphql(`
  mutation CreateRule($rule: NameRuleInput!, $dryRun: Boolean!) {
    outcome: nameRuleCreate(rule: $rule, dryRun: $dryRun) { ...RuleOutcome }
  }
  fragment RuleOutcome on NameRulePayload {
    nameRule { id }
    effect { ...EffectCounts }
    userErrors { ...Mistake }
  }
`);

const UpdateDocument = graphql(`
  mutation UpdateRule($id: ID!, $rule: NameRuleInput!, $dryRun: Boolean!) {
    outcome: nameRuleUpdate(id: $id, rule: $rule, dryRun: $dryRun) { ...RuleOutcome }
  }
`);

const DeleteDocument = graphql(`
  mutation DeleteRule($id: ID!, $dryRun: Boolean!) {
    outcome: nameRuleDelete(id: $id, dryRun: $dryRun) {
      effect { ...EffectCounts }
      userErrors { ...Mistake }
    }
  }
`);

export type RuleDraft = Omit<Rule, "id">;

function inputOf(rule: RuleDraft): NameRuleInput {
  const { pattern, onQualifiedName, roles, priority, staging, domain, layer, owners } = rule;
  return {
    ...{ onQualifiedName, roles, priority, staging },
    pattern: pattern.trim(),
    domain: domain && { id: domain.id },
    layer: layer && { id: layer.id },
    owners: owners.map(({ id }) => ({ id })),
  };
}

export const createRule = (rule: RuleDraft, dryRun = false) =>
  send(CreateDocument, { rule: inputOf(rule), dryRun });

export const updateRule = (id: string, rule: RuleDraft, dryRun = false) =>
  send(UpdateDocument, { id, rule: inputOf(rule), dryRun });

export const deleteRule = (id: string, dryRun = false) => send(DeleteDocument, { id, dryRun });
