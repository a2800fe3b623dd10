import { graphql } from "../gql";

/** What decides how the map starts: whether there are assets, and if any has a domain. */
export const MapOutsetDocument = graphql(`
  query MapOutset {
    dataMap(by: DOMAIN) { assetCount areas(first: 2) { nodes { id } } }
  }
`);
