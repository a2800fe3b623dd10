import { useQuery } from "urql";
import { graphql } from "../gql";
import type { FacetField, FacetValue, SearchQuery } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";
import { type FacetParam, type SearchParams, toFilter } from "./params";

export const PAGE_SIZE = 20;

graphql(`
  fragment FacetCounts on SearchConnection {
    facets { field values { value count } }
  }
`);

// A facet in use is counted without its own filter, or its other values could never be added.
const SearchDocument = graphql(`
  query Search(
    $text: String, $filter: SearchFilter, $first: Int!, $after: String, $language: String
    $anyRole: SearchFilter, $byRole: Boolean!, $anyType: SearchFilter, $byType: Boolean!
  ) {
    search(text: $text, filter: $filter, first: $first, after: $after) {
      totalCount
      nodes { ...EntityRow }
      pageInfo { hasNextPage endCursor }
      ...FacetCounts
    }
    anyRole: search(text: $text, filter: $anyRole, first: 1) @include(if: $byRole) { ...FacetCounts }
    anyType: search(text: $text, filter: $anyType, first: 1) @include(if: $byType) { ...FacetCounts }
  }
`);

export type FacetCounts = Record<FacetParam, FacetValue[]>;

function facetCounts({ search, anyRole, anyType }: SearchQuery): FacetCounts {
  const valuesOf = (field: FacetField, { facets } = { facets: search.facets }) =>
    facets.find((facet) => facet.field === field)?.values ?? [];
  return {
    role: valuesOf("ROLE", anyRole),
    type: valuesOf("TYPE", anyType),
    tag: valuesOf("CLASSIFICATION"),
  };
}

export function useSearchResults(params: SearchParams) {
  const language = useLanguage();
  const [{ data, error, fetching }, refetch] = useQuery({
    query: SearchDocument,
    variables: {
      language,
      text: params.q,
      filter: toFilter(params),
      first: PAGE_SIZE,
      after: params.after?.at(-1),
      anyRole: toFilter({ ...params, role: undefined }),
      byRole: Boolean(params.role),
      anyType: toFilter({ ...params, type: undefined }),
      byType: Boolean(params.type),
    },
  });
  return {
    page: data?.search,
    facets: data ? facetCounts(data) : undefined,
    error,
    fetching,
    retry: () => refetch({ requestPolicy: "network-only" }),
  };
}

export type SearchResults = ReturnType<typeof useSearchResults>;
