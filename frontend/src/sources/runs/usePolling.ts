import { useEffect } from "react";
import type { UseQueryExecute, UseQueryState } from "urql";
import type { RunSummaryFragment } from "../../gql/graphql";

const ACTIVE_MS = 1000;
const IDLE_MS = 10_000;

export const isOpen = ({ state }: RunSummaryFragment) => state === "WAITING" || state === "RUNNING";

/** A second try may wait for many minutes. */
const isActive = (run: RunSummaryFragment) =>
  isOpen(run) && (run.attempt === 1 || run.state === "RUNNING");

/** Runs are not in the change feed. A schedule may start one at any time, so this never stops. */
export function usePolling(
  { fetching, stale }: Pick<UseQueryState, "fetching" | "stale">,
  reread: UseQueryExecute,
  runs: RunSummaryFragment[] = [],
) {
  const isAsking = fetching || stale;
  const pause = runs.some(isActive) ? ACTIVE_MS : IDLE_MS;
  useEffect(() => {
    if (isAsking) return;
    const timer = setInterval(() => {
      if (!document.hidden) reread({ requestPolicy: "network-only", isRefresh: true });
    }, pause);
    return () => clearInterval(timer);
  }, [isAsking, pause, reread]);
}
