import { useEffect, useEffectEvent } from "react";
import { useQuery } from "urql";
import { graphql } from "../gql";
import { useMapView } from "./useMapView";

const PathToAssetDocument = graphql(`
  query PathToAsset($by: MapGrouping!, $asset: ID!) {
    dataMap(by: $by) { pathTo(asset: $asset) }
  }
`);

/** Zooms to a selected asset whose place the address does not give. True while it is looked up. */
export function useZoomToSelected(): boolean {
  const { selected, path, variables, change } = useMapView();
  const isWanted = selected !== undefined && path.length === 0;
  const asked = { by: variables.by, asset: selected ?? "" };
  const [{ data, fetching, operation }] = useQuery({
    query: PathToAssetDocument,
    variables: asked,
    pause: !isWanted,
  });
  const answered = operation?.variables;
  const isAnswer =
    isWanted && !fetching && answered?.asset === selected && answered.by === asked.by;
  const found = isAnswer ? data?.dataMap.pathTo : undefined;

  const zoom = useEffectEvent((at: string[]) => change({ at }, true));
  useEffect(() => {
    if (found) zoom(found);
  }, [found]);
  return isWanted && (!isAnswer || Boolean(found));
}
