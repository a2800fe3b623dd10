import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import { type Area, areaName } from "../areas";
import { pathOf, type ZoomedArea } from "../useMapAreas";
import { useMapView } from "../useMapView";
import { layOutTiles, openTile, tileToOpen } from "./tiles";

const OpenedAreaDocument = graphql(`
  query OpenedArea(
    $by: MapGrouping!, $path: [ID!]!, $measures: [SearchFilter!]!, $language: String
  ) {
    dataMap(by: $by, path: $path, measures: $measures) {
      trail { id }
      areas(first: 300) { nodes { ...Area } }
    }
  }
`);

/** The map's tiles. One of them opens a moment later, since which has room is known only now. */
export function useTiles(zoomed: ZoomedArea, isStale: boolean, width: number, height: number) {
  const { t } = useTranslation();
  const { by, variables } = useMapView();
  const nameOf = useMemo(() => (area: Area) => areaName(area, by, t), [by, t]);
  const tiles = useMemo(() => {
    const inner = new Map(zoomed.largest?.nodes.map(({ id, areas }) => [id, areas.nodes]));
    const { assetCount, areas } = zoomed;
    const contents = { path: pathOf(zoomed), assetCount, areas: areas.nodes, inner };
    return width > 0 ? layOutTiles(contents, { x: 0, y: 0, width, height }, nameOf) : [];
  }, [zoomed, width, height, nameOf]);

  const toOpen = tileToOpen(tiles);
  const [{ data }] = useQuery({
    query: OpenedAreaDocument,
    variables: { ...variables, path: toOpen ? [...toOpen.within, toOpen.area.id] : [] },
    // The old map's paths mean nothing under another grouping.
    pause: !toOpen || isStale,
  });
  return useMemo(() => {
    const opened = data?.dataMap;
    if (!toOpen || opened?.trail.map(({ id }) => id).join("/") !== toOpen.key) return tiles;
    return tiles.flatMap((it) => (it === toOpen ? openTile(it, opened.areas.nodes, nameOf) : it));
  }, [tiles, toOpen, data, nameOf]);
}
