import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { FacetField } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { type ListParam, toFilter } from "../filters";
import type { SearchParams } from "../params";

const FACET_FIELDS = {
  role: "ROLE",
  lifecycle: "LIFECYCLE",
  domain: "DOMAIN",
  tag: "CLASSIFICATION",
  owner: "OWNER",
  layer: "LAYER",
  system: "SYSTEM",
  term: "TERM",
  label: "LABEL",
  type: "TYPE",
} as const satisfies Partial<Record<ListParam, FacetField>>;

export type FacetParam = keyof typeof FACET_FIELDS;

export const FACETS = Object.keys(FACET_FIELDS) as FacetParam[];

const FacetsDocument = graphql(`
  query Facets(
    $text: String, $filter: SearchFilter, $fields: [FacetField!], $first: Int!, $language: String
  ) {
    search(text: $text, filter: $filter, first: 1) {
      facets(fields: $fields, first: $first) {
        field valueCount
        values { value count entity { id name role displayName(language: $language) } }
      }
    }
  }
`);

/** Apart from the hits, so that they do not wait for the counts, and paging does not count again. */
export function useFacets(params: SearchParams, facets: FacetParam[], first: number) {
  const [{ data }] = useQuery({
    query: FacetsDocument,
    variables: {
      text: params.q,
      filter: toFilter(params),
      fields: facets.map((facet) => FACET_FIELDS[facet]),
      first,
      language: useLanguage(),
    },
    pause: facets.length === 0,
  });
  return (facet: FacetParam) =>
    data?.search.facets.find(({ field }) => field === FACET_FIELDS[facet]);
}

export type FacetCounts = ReturnType<ReturnType<typeof useFacets>>;
