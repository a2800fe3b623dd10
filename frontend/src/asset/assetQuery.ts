import { createContext, use } from "react";
import { graphql } from "../gql";
import type { AssetQuery } from "../gql/graphql";
import type { ServedTable } from "../metastore/useServedTable";

export const AssetDocument = graphql(`
  query Asset($id: ID!, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      ...EntityName
      ...EntityChips
      qualifiedName
      displayName(language: $language)
      version
      allowedActions
      ...EntityDescription
      dataType
      code
      ownerName
      owners { ...EntityTitle }
      ownersFrom: inheritedFrom(what: OWNERS) { ...EntityTitle }
      domain { ...EntityTitle }
      domainFrom: inheritedFrom(what: DOMAIN) { ...EntityTitle }
      layer { ...EntityTitle }
      layerFrom: inheritedFrom(what: LAYER) { ...EntityTitle }
      lifecycle { state note successor { ...EntityTitle } }
      isFollowed
      retention { days start note expiresAt from { ...EntityTitle } }
      usage { writtenAt readAt }
      isFailing
      runs(first: 1) { state }
      checks { state }
      statistics { ...Statistics }
      columnClassifications { typeName columns(first: 1) { totalCount } }
      asTerm { id state }
      labels
      properties { key value }
      aspects { typeName values }
      translations { language name }
      type { name links { name } }
      ancestors { ...EntityTitle }
      createdAt
      createdBy
      updatedAt
      updatedBy
      attributes { name json }
      upstreamCount
      downstreamCount
      columns(first: 1) { totalCount }
      children(first: 1) { totalCount }
      details: children(role: DETAIL, first: 1) { totalCount }
      relations {
        name
        kind
        entities(first: 1) { totalCount nodes { id role } }
      }
    }
  }
`);

export type Asset = NonNullable<AssetQuery["entity"]> & { served?: ServedTable };

/** Whether its type allows links of that name. Only some can have owners, terms or lineage. */
export const hasLink = ({ type }: Pick<Asset, "type">, name: string) =>
  type.links.some((link) => link.name === name);

/** Each product has its own words, such as `VIRTUAL_VIEW` and `MATERIALIZED VIEW`. */
export const isView = ({ attributes }: Pick<Asset, "attributes">) =>
  attributes.some(({ name, json }) => name === "tableType" && /view$/i.test(String(json)));

export const AssetContext = createContext<Asset | null>(null);

/** The asset whose page this is. */
export function useAsset(): Asset {
  const asset = use(AssetContext);
  if (!asset) throw new Error("useAsset needs an AssetPage above it");
  return asset;
}
