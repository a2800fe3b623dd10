import { replaceEqualDeep } from "@tanstack/react-router";
import { type Exchange, makeOperation, mapExchange, type OperationResult } from "urql";

/** Given as a query's `context`, this keeps it from being read again when the catalog changes. */
export const NOT_LIVE = { live: false };

type Watched = {
  reread: () => void;
  shown?: OperationResult;
  inFlight: boolean;
  /** Called when the request in flight is answered. */
  onAnswer: (() => void)[];
};

const watched = new Map<number, Watched>();
const listeners = new Set<() => unknown>();

function settle(query: Watched | undefined) {
  if (!query) return;
  query.inFlight = false;
  for (const resolve of query.onAnswer.splice(0)) resolve();
}

/** Keeps track of the queries on screen, so that `refreshQueries` can ask them again. */
export const refreshExchange: Exchange = (input) =>
  mapExchange({
    onOperation(operation) {
      const { key, kind, context } = operation;
      if (kind === "teardown") {
        settle(watched.get(key));
        watched.delete(key);
      } else if (kind === "query" && context.live !== false) {
        const again = { ...context, requestPolicy: "network-only" as const, isRefresh: true };
        const reread = () => input.client.reexecuteOperation(makeOperation(kind, operation, again));
        watched.set(key, { onAnswer: [], ...watched.get(key), reread, inFlight: true });
      }
    },
    onResult(result) {
      const query = watched.get(result.operation.key);
      if (!query) return;
      const { shown } = query;
      if (!result.stale) settle(query);
      // Nobody asked for this read, so its failure must not take away the page, or a draft on it.
      if (shown?.data && !result.data && result.operation.context.isRefresh) {
        return { ...shown, operation: result.operation, stale: false };
      }
      // What is unchanged keeps its identity, and so is not laid out or drawn again.
      query.shown = { ...result, data: replaceEqualDeep(shown?.data, result.data) };
      return query.shown;
    },
  })(input);

async function refresh(key: number) {
  const answer = () => new Promise<void>((resolve) => watched.get(key)?.onAnswer.push(resolve));
  // A request that is already on its way may have been answered from before the change.
  if (watched.get(key)?.inFlight) await answer();
  const query = watched.get(key);
  if (!query) return;
  query.reread();
  await answer();
}

/** Reads all that is on screen again. The old content stays until the new has come. */
export async function refreshQueries(): Promise<void> {
  const others = [...listeners].map((listener) => listener());
  await Promise.allSettled([...[...watched.keys()].map(refresh), ...others]);
}

/** For data that is not held by a `useQuery`. Returns the way to stop. */
export function onRefresh(listener: () => unknown): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
