import { createContext, use } from "react";
import type { CountedItem } from "../browse/CountTable";
import { descriptionIn, titleOf } from "../entity/labels";
import { roleIcon } from "../entity/roles";
import { graphql } from "../gql";
import type { GroupFragment, RuleFragment, SearchFilter } from "../gql/graphql";

/** What the data map draws. Domains and layers count and list the same, so their numbers agree. */
export const ON_MAP: SearchFilter = {
  or: [
    { roles: ["TABLE", "TOPIC", "FILE", "DASHBOARD", "ML_MODEL"] },
    {
      types: ["DataSet"],
      not: { roles: ["SYSTEM", "DATABASE", "SCHEMA", "COLUMN", "COLUMN_JOB", "RUN", "DETAIL"] },
    },
  ],
};

export const DomainListDocument = graphql(`
  query DomainList($after: String, $language: String) {
    entities(type: "generic_domain", first: 500, after: $after) {
      totalCount
      nodes { ...Group }
      pageInfo { hasNextPage endCursor }
    }
  }
  fragment Group on Entity {
    ...EntityTitle
    ...EntityDescription
    qualifiedName
    wordings: translations { language name description }
    attributes { name json }
    owners { ...EntityTitle }
    ownersFrom: inheritedFrom(what: OWNERS) { id }
  }
`);

export const LayersAndRulesDocument = graphql(`
  query LayersAndRules($onMap: SearchFilter!, $language: String) {
    search(filter: $onMap, first: 1) {
      facets(fields: [DOMAIN, LAYER], first: 1000) { field values { value count } }
    }
    layers { ...Group }
    nameRules { ...Rule }
  }
  fragment Rule on NameRule {
    id pattern onQualifiedName roles priority staging
    domain { ...EntityTitle }
    layer { ...EntityTitle }
    owners { ...EntityTitle }
  }
`);

/** A domain or a layer. */
export type Group = GroupFragment & { assetCount: number };
export type Rule = RuleFragment;

export type Organisation = { domains: Group[]; layers: Group[]; rules: Rule[] };

type Loaded = { organisation: Organisation | undefined; error: unknown; retry: () => void };

export const OrganisationContext = createContext<Loaded | null>(null);

/** All domains, layers and rules, read once for the tree and the page beside it. */
export function useOrganisation(): Loaded {
  const loaded = use(OrganisationContext);
  if (!loaded) throw new Error("useOrganisation needs a DomainBrowser above it");
  return loaded;
}

export const groupItem = (group: Group, language: string) =>
  ({
    id: group.id,
    parentId: group.parent?.id,
    label: titleOf(group),
    description: descriptionIn(group, language),
    icon: roleIcon(group.role),
    count: group.assetCount,
    link: { to: "/domains/$id", params: { id: group.id } },
  }) satisfies CountedItem;

export function positionOf({ attributes }: Group): number | undefined {
  const position = attributes.find(({ name }) => name === "position")?.json;
  return typeof position === "number" ? position : undefined;
}
