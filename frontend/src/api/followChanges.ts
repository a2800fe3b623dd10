import { type Client, createClient } from "graphql-ws";
import { stringifyDocument } from "urql";
import { graphql } from "../gql";
import { latestCursor, startingCursor } from "./cursor";
import { GRAPHQL_URL } from "./endpoint";
import { refreshQueries } from "./refresh";

const SHORTEST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 10_000;

const NextChangeDocument = graphql(`
  subscription NextChange($after: String) {
    changes(after: $after) { cursor }
  }
`);

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function nextChange(socket: Client, after: string | undefined) {
  const changes = socket.iterate({
    query: stringifyDocument(NextChangeDocument),
    variables: { after },
  });
  await changes.next();
  await changes.return?.();
}

function untilVisible(): Promise<unknown> | undefined {
  if (!document.hidden) return;
  return new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { once: true });
  });
}

/**
 * Reads what is on screen again whenever anyone changes the catalog, and returns the way to stop.
 *
 * An import may make a million changes. So it waits for one only, and after reading listens on
 * from the moment before that read: nothing is missed, and nothing more is sent.
 */
export function followChanges(): () => void {
  const socket = createClient({
    url: new URL(GRAPHQL_URL, location.href).href.replace(/^http/, "ws"),
    lazyCloseTimeout: 2 * LONGEST_PAUSE_MS,
    retryAttempts: 0,
  });
  let stopped = false;

  async function follow() {
    let cursor = await startingCursor();
    let wait = SHORTEST_PAUSE_MS;
    while (!stopped) {
      const since = performance.now();
      // A lost connection may have hidden a change, and is treated as one.
      await nextChange(socket, cursor).catch(() => {});
      // A busy catalog, like a server that is down, is asked less and less often.
      const isBusy = performance.now() - since < SHORTEST_PAUSE_MS;
      wait = isBusy ? Math.min(1.5 * wait, LONGEST_PAUSE_MS) : SHORTEST_PAUSE_MS;
      await pause(wait);
      await untilVisible();
      if (stopped) return;
      const latest = await latestCursor().catch(() => cursor);
      if (latest !== cursor) await refreshQueries();
      cursor = latest;
    }
  }

  follow();
  return () => {
    stopped = true;
    socket.dispose();
  };
}
