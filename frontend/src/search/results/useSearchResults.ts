import { useQuery } from "urql";
import { read } from "../../api/send";
import { graphql } from "../../gql";
import type { SheetLanguage } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import { toFilter, toSort } from "../filters";
import type { SearchParams } from "../params";

export const PAGE_SIZE = 20;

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

export function useSearchResults(params: SearchParams) {
  const language = useLanguage();
  const search = { text: params.q, filter: toFilter(params), sort: toSort(params) };
  const [{ data, error, fetching }, refetch] = useQuery({
    query: SearchDocument,
    variables: { ...search, language, first: PAGE_SIZE, after: params.after?.at(-1) },
  });
  return {
    page: data?.search,
    error,
    fetching,
    retry: () => refetch({ requestPolicy: "network-only" }),
    readCsv: async (language: SheetLanguage) =>
      (await read(SearchCsvDocument, { ...search, language })).search.csv,
  };
}

export type SearchResults = ReturnType<typeof useSearchResults>;
