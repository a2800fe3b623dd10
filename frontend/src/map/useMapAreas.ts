import { useQuery } from "urql";
import { graphql } from "../gql";
import type { MapAreasQuery } from "../gql/graphql";
import { type MapView, useMapView } from "./useMapView";

// Only the largest groups have room for what lies in them, so only theirs is asked for.
const MapAreasDocument = graphql(`
  query MapAreas(
    $by: MapGrouping!, $path: [ID!]!, $measures: [SearchFilter!]!, $language: String
    $isFlow: Boolean!
  ) {
    dataMap(by: $by, path: $path, measures: $measures) {
      ...Area
      trail { ...Area }
      areas(first: 300) { totalCount nodes { ...Area } }
      largest: areas(first: 16) @skip(if: $isFlow) {
        nodes { id areas(first: 50) { nodes { ...Area } } }
      }
      flows(first: 300) @include(if: $isFlow) { from to count }
    }
  }
`);

/** How many areas the query has flows between. */
export const FLOW_AREAS = 300;

export type ZoomedArea = MapAreasQuery["dataMap"];

export const pathOf = ({ trail }: ZoomedArea) => trail.map(({ id }) => id);

export const areasRequest = ({ variables, path, isFlow }: MapView) => ({
  query: MapAreasDocument,
  variables: { ...variables, path, isFlow },
});

/** The area that is zoomed into, with the first levels of what lies in it. */
export function useMapAreas(pause: boolean) {
  const [{ data, error, fetching }, refetch] = useQuery({ ...areasRequest(useMapView()), pause });
  const retry = () => refetch({ requestPolicy: "network-only" });
  return { zoomed: data?.dataMap, error, fetching, retry };
}
