import { useMemo } from "react";
import { useQuery } from "urql";
import { graphql } from "../gql";
import { typeItem } from "../types/categories";
import { useTags } from "./useTags";

const TagCountsDocument = graphql(`
  query TagCounts { search(first: 1) { facets(fields: [CLASSIFICATION], first: 1000) { field values { value count } } } }
`);

/** The tags, counted as search counts them: a type's own count includes each column step passed. */
export function useTagItems() {
  const { tags, error, retry } = useTags();
  const [{ data, error: countError }] = useQuery({ query: TagCountsDocument });
  const items = useMemo(() => {
    if (!data && !countError) return undefined;
    const values = data?.search.facets.find(({ field }) => field === "CLASSIFICATION")?.values;
    const counts = new Map(values?.map(({ value, count }) => [value, count]));
    return tags?.map((tag) => ({
      ...typeItem(tag),
      count: data ? (counts.get(tag.name) ?? 0) : undefined,
      startsOpen: true,
    }));
  }, [tags, data, countError]);
  return { items, error, retry };
}
