import { useEffect, useState } from "react";
import type { CombinedError, OperationContext } from "urql";
import { client } from "../../api/client";
import { NOT_LIVE } from "../../api/refresh";
import { graphql } from "../../gql";
import type { ServerStatusQuery } from "../../gql/graphql";

const PAUSE_MS = 3000;
const PATIENCE_MS = 8000;

const ServerStatusDocument = graphql(`
  query ServerStatus {
    serverStatus {
      replicas { id host version isReady isThisOne hasSameKey startedAt }
      databaseKind databaseBytes formatVersion historyDays
      residentBytes loadedCatalogs waitingWrites indexLag
      failedCommits failingDeliveries
    }
  }
`);

export type Status = ServerStatusQuery["serverStatus"];

type Reading = { last?: { status: Status; at: Date }; error?: CombinedError };

const ASKING: Partial<OperationContext> = {
  ...NOT_LIVE,
  requestPolicy: "network-only",
  // A server that hangs must not go on looking well.
  fetch: (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) }),
};

/** The server's last answer, and the error if it has failed since. It asks while it is in sight. */
export function useServerStatus(): Reading {
  const [reading, setReading] = useState<Reading>({});
  useEffect(() => {
    let isAsking = false;
    async function ask() {
      if (isAsking || document.hidden) return;
      isAsking = true;
      const { data, error } = await client.query(ServerStatusDocument, {}, ASKING).toPromise();
      isAsking = false;
      const answer = data && { status: data.serverStatus, at: new Date() };
      setReading(({ last }) => ({ last: answer ?? last, error }));
    }
    ask();
    const timer = setInterval(ask, PAUSE_MS);
    document.addEventListener("visibilitychange", ask);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", ask);
    };
  }, []);
  return reading;
}
