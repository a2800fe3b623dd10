import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { NOT_LIVE } from "../../api/refresh";
import { titleOf } from "../../entity/labels";
import { ASSET_ROLES, isBusiness, type OptionalRole } from "../../entity/roles";
import { graphql } from "../../gql";
import type { EntityRole } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import type { Key, OpenClause } from "./clauses";

const MOST = 8;

const NAMED_ROLES: Partial<Record<Key, EntityRole[]>> = {
  owner: ["PERSON", "TEAM"],
  domain: ["DOMAIN"],
  layer: ["LAYER"],
  term: ["TERM"],
  category: ["CATEGORY"],
  column: ["COLUMN"],
  system: ["SYSTEM", "DATABASE"],
  in: ["SYSTEM", "DATABASE", "SCHEMA", "TABLE"],
  upstream: ASSET_ROLES,
  downstream: ASSET_ROLES,
};

const KINDS = ["TABLE", "COLUMN", "JOB", "TERM", "DASHBOARD", "TOPIC", "FILE", "DATABASE"] as const;
const STATES = [
  "certified",
  "draft",
  "deprecated",
  "described",
  "tagged",
  "mine",
  "deleted",
] as const;

const CompletionsDocument = graphql(`
  query Completions(
    $text: String, $roles: [EntityRole!], $language: String
    $isNamed: Boolean!, $isTag: Boolean!, $isLabel: Boolean!
  ) {
    named: search(text: $text, filter: { roles: $roles }, first: 30) @include(if: $isNamed) {
      nodes { id name role displayName(language: $language) }
    }
    tags: types(category: CLASSIFICATION) @include(if: $isTag) { nodes { name description } }
    labels: search(first: 1) @include(if: $isLabel) {
      facets(fields: [LABEL], first: 1000) { values { value } }
    }
  }
`);

export type Completion = { value: string; note?: string | null; role?: OptionalRole };

/** The values that a clause could be given. */
export function useCompletions(clause: OpenClause | undefined): Completion[] {
  const { t } = useTranslation();
  const roles = clause && NAMED_ROLES[clause.key];
  const asks = { isNamed: !!roles, isTag: clause?.key === "tag", isLabel: clause?.key === "label" };
  const [{ data, operation }] = useQuery({
    query: CompletionsDocument,
    variables: { ...asks, roles, text: roles && clause.typed, language: useLanguage() },
    pause: !Object.values(asks).includes(true),
    context: NOT_LIVE,
  });
  if (!clause) return [];

  if (roles) {
    const isForKey = String(operation?.variables.roles) === String(roles);
    const named = (isForKey ? (data?.named?.nodes ?? []) : []).map((entity) => {
      const value = isBusiness(entity.role) ? titleOf(entity) : entity.name;
      const note = [entity.name, entity.displayName].find((name) => name !== value);
      return [value, { value, note, role: entity.role }] as const;
    });
    return [...new Map(named).values()].slice(0, MOST);
  }

  const all: Partial<Record<Key, Completion[]>> = {
    type: KINDS.map((role) => ({ value: t(`search.syntax.kinds.${role}`), role })),
    is: STATES.map((state) => ({ value: t(`search.syntax.states.${state}`) })),
    tag: data?.tags?.nodes.map(({ name, description }) => ({ value: name, note: description })),
    label: data?.labels?.facets[0]?.values,
  };
  const place = ({ value }: Completion) => value.toLowerCase().indexOf(clause.typed.toLowerCase());
  return (all[clause.key] ?? [])
    .filter((completion) => place(completion) >= 0)
    .sort((one, other) => place(one) - place(other))
    .slice(0, MOST);
}
