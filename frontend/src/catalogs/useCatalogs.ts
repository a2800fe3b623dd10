import { useQuery } from "urql";
import { DEFAULT_CATALOG } from "../address/catalogPrefix";
import { NOT_LIVE } from "../api/refresh";
import { graphql } from "../gql";
import { useViewer } from "../session/useAbilities";

/** The most that the server searches at once. */
export const MOST_SEARCHED = 20;

const FirstCatalogsDocument = graphql(`
  query FirstCatalogs($first: Int!) { catalogs(first: $first) { nodes { name } } }
`);

export function useCatalogs() {
  const { catalogName } = useViewer();
  const [{ data }] = useQuery({
    query: FirstCatalogsDocument,
    variables: { first: MOST_SEARCHED + 1 },
    requestPolicy: "cache-first",
    context: NOT_LIVE,
  });
  const names = data?.catalogs.nodes.map(({ name }) => name) ?? [];
  const others = names.filter((name) => name !== catalogName).slice(0, MOST_SEARCHED);
  return {
    /** The oldest of the other catalogs that the viewer may enter. */
    others,
    /** Someone who has only the default catalog is never told that there are catalogs. */
    areShown: others.length > 0 || (catalogName ?? DEFAULT_CATALOG) !== DEFAULT_CATALOG,
  };
}
