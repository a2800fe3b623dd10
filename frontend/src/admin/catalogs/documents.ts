import { graphql } from "../../gql";
import type { CatalogsQuery } from "../../gql/graphql";

export const CatalogsDocument = graphql(`
  query Catalogs($text: String, $after: String) {
    catalogs(text: $text, first: 50, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { name description isOpen entityLimit requestLimit }
    }
  }
`);

export type Catalog = CatalogsQuery["catalogs"]["nodes"][number];
