import type { TFunction } from "i18next";
import { titleOf } from "../../entity/labels";
import { builtInRole } from "../../session/roleNames";
import { OF_ANY_TYPE, type People, type PolicyDraft, type Selection } from "./draft";

type Words = { t: TFunction<"admin">; language: string };

const allOf = (items: string[], { language }: Words) => new Intl.ListFormat(language).format(items);

const anyOf = (items: string[], { language }: Words) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(items);

export function attributeTitle(name: string, t: Words["t"]): string {
  const general = OF_ANY_TYPE.find((it) => it === name);
  return general ? t(`policies.general.${general}`) : name;
}

function peopleIn({ users, groups, roles }: People, words: Words): string {
  const { t } = words;
  const roleTitle = (name: string) => {
    const builtIn = builtInRole(name);
    return builtIn ? t(`account.roles.${builtIn}`) : name;
  };
  const parts = [
    ...users.map((name) => t("policies.words.user", { name })),
    ...groups.map((name) => t("policies.words.group", { name })),
    ...roles.map((name) => t("policies.words.role", { name: roleTitle(name) })),
  ];
  return allOf(parts, words);
}

function entitiesIn(selection: Selection, words: Words): string {
  const { t } = words;
  const lists = [
    ["types", selection.types],
    ["classifications", selection.classifications],
    ["containers", selection.containers.map(titleOf)],
    ["domains", selection.domains.map(titleOf)],
    ["owners", selection.owners.map(titleOf)],
    ["terms", selection.terms.map(titleOf)],
  ] as const;
  const conditions = lists
    .filter(([, names]) => names.length > 0)
    .map(([list, names]) => {
      const quoted = names.map((name) => t("policies.words.named", { name }));
      return t(`policies.words.${list}`, { names: anyOf(quoted, words) });
    });
  if (conditions.length === 0) return t("policies.words.anything");
  return t("policies.words.anythingThat", { conditions: conditions.join(t("policies.words.and")) });
}

/** What a policy does, in one sentence. */
export function sentenceOf(policy: PolicyDraft, words: Words): string {
  const { t } = words;
  const bound = peopleIn(policy.appliesTo, words) || t("policies.words.everyone");
  const except = peopleIn(policy.except, words);
  const verbs = policy.actions.map((action) => t(`policies.verbs.${action}`));
  const attributes = policy.attributes.map((name) => attributeTitle(name, t));
  return t(`policies.sentences.${policy.effect}`, {
    who: except ? t("policies.words.except", { who: bound, except }) : bound,
    what: entitiesIn(policy.selection, words),
    actions: (policy.effect === "DENY" ? anyOf : allOf)(verbs, words) || "…",
    attributes: allOf(attributes, words) || "…",
  });
}
