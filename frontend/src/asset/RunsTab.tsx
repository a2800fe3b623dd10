import { useEffect, useState } from "react";
import { useQuery } from "urql";
import { refreshQueries } from "../api/refresh";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { CheckTable } from "../runs/CheckTable";
import { RunTable } from "../runs/RunTable";
import { Loaded } from "../ui/Loaded";
import { useAsset } from "./assetQuery";

const FIRST_RUNS = 10;
const MOST_RUNS = 100;
const POLL_MS = 10_000;

const RunsDocument = graphql(`
  query AssetRuns($id: ID!, $first: Int!, $language: String) {
    entity(id: $id) {
      id
      isFailing
      runs(first: $first) { ...JobRunRow }
      checks { ...CheckRow }
    }
  }
`);

export default function RunsTab() {
  const asset = useAsset();
  const [showsAll, setShowsAll] = useState(false);
  const query = useQuery({
    query: RunsDocument,
    // One more than is shown tells whether there are earlier ones.
    variables: {
      id: asset.id,
      first: showsAll ? MOST_RUNS : FIRST_RUNS + 1,
      language: useLanguage(),
    },
  });
  const [{ data }, reread] = query;

  // Runs and checks are not in the change feed.
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) reread({ requestPolicy: "network-only", isRefresh: true });
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [reread]);
  const isBannerStale = data?.entity && data.entity.isFailing !== asset.isFailing;
  useEffect(() => {
    if (isBannerStale) refreshQueries();
  }, [isBannerStale]);

  return (
    <Loaded query={query}>
      {({ entity }) => {
        const { runs = [], checks = [] } = entity ?? {};
        const isCut = !showsAll && runs.length > FIRST_RUNS;
        const tables = [
          runs.length > 0 && (
            <RunTable
              key="runs"
              runs={isCut ? runs.slice(0, FIRST_RUNS) : runs}
              ownId={asset.id}
              onMore={isCut ? () => setShowsAll(true) : undefined}
            />
          ),
          checks.length > 0 && <CheckTable key="checks" checks={checks} />,
        ];
        return checks.some(({ state }) => state === "FAILED") ? tables.reverse() : tables;
      }}
    </Loaded>
  );
}
