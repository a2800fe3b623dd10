import type { TFunction } from "i18next";
import { titleOf } from "../entity/labels";
import { graphql } from "../gql";
import type { AreaFragment, MapGrouping } from "../gql/graphql";
import type { Grouping } from "./params";

graphql(`
  fragment Area on MapArea {
    id isAsset assetCount measured columnCount measuredColumns
    entity { id name role displayName(language: $language) lifecycle { state } }
  }
`);

export type Area = AreaFragment;

/** An area, and the ids of the groups in which it lies. */
export type Located = { area: Area; within: string[] };

/** The id of the area for what has no domain, layer or container. */
export const NONE = "none";

export const API_GROUPINGS: Record<Grouping, MapGrouping> = {
  domain: "DOMAIN",
  layer: "LAYER",
  system: "SYSTEM",
};

/** The same entity may be an area in several places, so only its whole path tells it apart. */
export const keyOf = ({ area, within }: Located) => [...within, area.id].join("/");

export const areaName = ({ entity }: Area, by: Grouping, t: TFunction) =>
  entity ? titleOf(entity) : t(`map.without.${by}`);

export const isCertified = ({ entity }: Area) => entity?.lifecycle?.state === "CERTIFIED";
