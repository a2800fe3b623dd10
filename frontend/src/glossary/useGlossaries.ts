import { usePagedList } from "../api/usePagedList";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";

export const GlossariesDocument = graphql(`
  query Glossaries($after: String, $language: String) {
    glossaries(first: 1000, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes {
        id
        entity { ...EntryName ...EntityDescription }
        terms(first: 1) { totalCount }
        categories(first: 12) { totalCount nodes { ...CategorySize } }
      }
    }
  }
  fragment CategorySize on GlossaryCategory {
    id
    entity { ...EntryName }
    terms(descendants: true, first: 1) { totalCount }
  }
`);

export const useGlossaries = () =>
  usePagedList(GlossariesDocument, { language: useLanguage() }, (data) => data.glossaries);
