import { usePagedList } from "../api/usePagedList";
import { useWholeList } from "../browse/useWholeList";
import { graphql } from "../gql";
import type { TypeCategory, TypeSummaryFragment } from "../gql/graphql";

const TypeListDocument = graphql(`
  query TypeList($category: TypeCategory, $after: String) {
    types(category: $category, after: $after) {
      totalCount
      nodes { ...TypeSummary }
      pageInfo { hasNextPage endCursor }
    }
  }
  fragment TypeSummary on TypeDefinition {
    name category description isBuiltIn role entityCount
    superTypes { name }
  }
`);

export type TypeSummary = TypeSummaryFragment;

/** All types, or all of one category. */
export function useTypes(category?: TypeCategory) {
  const list = usePagedList(TypeListDocument, { category }, (data) => data.types);
  const { items: types, ...rest } = useWholeList(list);
  return { types, ...rest };
}
