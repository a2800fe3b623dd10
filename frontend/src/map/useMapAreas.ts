import { useQuery } from "urql";
import { graphql } from "../gql";
import type { MapAreasQuery } from "../gql/graphql";
import { useMapView } from "./useMapView";

// Only the largest groups have room for what lies in them, so only theirs is asked for.
const MapAreasDocument = graphql(`
  query MapAreas(
    $by: MapGrouping!, $path: [ID!]!, $measures: [SearchFilter!]!, $language: String
    $isFlow: Boolean!, $isDeep: Boolean!, $perGroup: Int!
  ) {
    dataMap(by: $by, path: $path, measures: $measures) {
      ...Area
      trail { ...Area }
      areas(first: 300) { totalCount nodes { ...Area } }
      largest: areas(first: 16) @skip(if: $isFlow) {
        nodes {
          id
          areas(first: $perGroup) {
            nodes { ...Area areas(first: 200) @include(if: $isDeep) { nodes { ...Area } } }
          }
        }
      }
      flows(first: 300) @include(if: $isFlow) { from to count }
    }
  }
`);

/** Up to this many assets, the catalog is small enough to be read a level deeper. */
const MOST_FOR_DEEP = 600;

/** How many areas the query has flows between. */
export const FLOW_AREAS = 300;

export type ZoomedArea = MapAreasQuery["dataMap"];

export const pathOf = ({ trail }: ZoomedArea) => trail.map(({ id }) => id);

/** The area that is zoomed into, with the first levels of what lies in it. */
export function useMapAreas(catalogSize: number, pause: boolean) {
  const { variables, path, isFlow } = useMapView();
  const isDeep = catalogSize <= MOST_FOR_DEEP;
  const [{ data, error, fetching }, refetch] = useQuery({
    query: MapAreasDocument,
    variables: { ...variables, path, isFlow, isDeep, perGroup: isDeep ? 300 : 60 },
    pause,
  });
  const retry = () => refetch({ requestPolicy: "network-only" });
  return { zoomed: data?.dataMap, error, fetching, retry };
}
