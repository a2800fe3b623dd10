import type { TagRuleFactsFragment, ValueKind } from "../../gql/graphql";

/** A rule as it is typed, with one pattern on each line. */
export type RuleDraft = {
  key: number;
  typeName: string;
  patterns: string;
  looksLike: ValueKind | "";
};

let lastKey = 0;

export const draftOf = (rule?: TagRuleFactsFragment): RuleDraft => ({
  key: ++lastKey,
  typeName: rule?.typeName ?? "",
  patterns: rule?.patterns.join("\n") ?? "",
  looksLike: rule?.looksLike ?? "",
});

export function ruleOf({ typeName, patterns, looksLike }: RuleDraft): TagRuleFactsFragment {
  const lines = patterns.split("\n").map((line) => line.trim());
  return {
    typeName: typeName.trim(),
    patterns: [...new Set(lines)].filter(Boolean),
    looksLike: looksLike || null,
  };
}
