import { useQuery } from "urql";
import { read } from "../../api/send";
import { graphql } from "../../gql";
import type { SheetLanguage } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { toFilter, toSort } from "../filters";
import { PAGE_SIZES, type SearchParams } from "../params";

graphql(`
  fragment Hit on SearchEdge {
    node { ...EntityRow }
    matches { place text highlights { start end } }
    matchedTerms { id name displayName(language: $language) }
    matchedColumns(first: 5) { totalCount nodes { id name } }
  }
`);

const SearchDocument = graphql(`
  query Search(
    $text: String, $filter: SearchFilter, $sort: SearchSort, $first: Int!, $after: String, $language: String
  ) {
    search(text: $text, filter: $filter, sort: $sort, first: $first, after: $after) {
      totalCount
      approximate
      edges { ...Hit }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const SearchCsvDocument = graphql(`
  query SearchCsv($text: String, $filter: SearchFilter, $sort: SearchSort, $language: SheetLanguage!) {
    search(text: $text, filter: $filter, sort: $sort, first: 1) {
      csv(language: $language) { name contentType base64 }
    }
  }
`);

function searchOf(params: SearchParams) {
  return { text: params.q, filter: toFilter(params), sort: toSort(params) };
}

export function hitsRequest(params: SearchParams, language: string) {
  const page = { first: Number(params.size ?? PAGE_SIZES[0]), after: params.after?.at(-1) };
  return { query: SearchDocument, variables: { ...searchOf(params), ...page, language } };
}

export function useSearchResults(params: SearchParams) {
  const request = hitsRequest(params, useLanguage());
  const [{ data, error, fetching }, refetch] = useQuery(request);
  return {
    page: data?.search,
    size: request.variables.first,
    error,
    fetching,
    retry: () => refetch({ requestPolicy: "network-only" }),
    readCsv: async (language: SheetLanguage) =>
      (await read(SearchCsvDocument, { ...searchOf(params), language })).search.csv,
  };
}

export type SearchResults = ReturnType<typeof useSearchResults>;
