import { lazy, Suspense } from "react";
import { useQuery } from "urql";
import { NOT_LIVE } from "../api/refresh";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import { mayHaveTwins } from "../merging/kinds";
import { useAsset } from "./assetQuery";

const HasTwinsDocument = graphql(`
  query HasTwins($id: ID!) { likelyTwins(of: $id, first: 1) { original { id } } }
`);

const TwinLines = lazy(() => import("../merging/TwinLines"));

/** Few assets have twins, so the others neither load their code nor ask again at each change. */
export function TwinsNote() {
  const { id, role, status } = useAsset();
  const asOf = useAsOf();
  const pause = !mayHaveTwins(role) || status === "DELETED" || !!asOf;
  const [{ data }] = useQuery({
    query: HasTwinsDocument,
    variables: { id },
    pause,
    context: NOT_LIVE,
  });
  return <Suspense>{!pause && !!data?.likelyTwins.length && <TwinLines id={id} />}</Suspense>;
}
