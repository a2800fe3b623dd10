import { replaceEqualDeep } from "@tanstack/react-router";
import {
  type Client,
  type Exchange,
  makeOperation,
  type Operation,
  type OperationResult,
} from "urql";
import { map, pipe, tap } from "wonka";

/** Given as a query's `context`, this keeps it from being read again when the catalog changes. */
export const NOT_LIVE = { live: false };

/** The `context` of a query that is asked for a page before the page asks it. */
export const AHEAD = { isAhead: true };

/** For so long the page takes that answer as it is, unless the catalog changes. */
const AHEAD_LASTS_MS = 3000;

type Watched = {
  reread: () => void;
  shown?: OperationResult;
  inFlight: boolean;
  /** How many of this page's own mutations had been answered when it was last sent. */
  writesSeen: number;
  /** Called when the request in flight is answered. */
  onAnswer: (() => void)[];
};

const watched = new Map<number, Watched>();
const listeners = new Set<() => unknown>();
/** When each query that was read ahead was sent. */
const askedAhead = new Map<number, number>();
let writes = 0;

function sparingRepeats(operation: Operation): Operation {
  const { key, kind, context } = operation;
  if (kind !== "query") return operation;
  if (context.isAhead) askedAhead.set(key, Date.now());
  const isNew = Date.now() - (askedAhead.get(key) ?? 0) < AHEAD_LASTS_MS;
  if (!isNew || context.isRefresh || context.requestPolicy === "cache-only") return operation;
  return makeOperation(kind, operation, { ...context, requestPolicy: "cache-first" });
}

function settle(query: Watched | undefined) {
  if (!query) return;
  query.inFlight = false;
  for (const resolve of query.onAnswer.splice(0)) resolve();
}

function noteOperation(client: Client, operation: Operation) {
  const { key, kind, context } = operation;
  if (kind === "teardown") {
    settle(watched.get(key));
    watched.delete(key);
  } else if (kind === "query" && context.live !== false) {
    const again = { ...context, requestPolicy: "network-only" as const, isRefresh: true };
    const reread = () => client.reexecuteOperation(makeOperation(kind, operation, again));
    watched.set(key, {
      onAnswer: [],
      ...watched.get(key),
      reread,
      inFlight: true,
      writesSeen: writes,
    });
  }
}

function noteResult(result: OperationResult): OperationResult {
  const { operation } = result;
  if (operation.kind === "mutation") writes++;
  const query = watched.get(operation.key);
  if (!query) return result;
  const { shown } = query;
  if (!result.stale) settle(query);
  // Nobody asked for this read, so its failure must not take away the page, or a draft on it.
  if (shown?.data && !result.data && operation.context.isRefresh) {
    return { ...shown, operation, stale: false };
  }
  // What is unchanged keeps its identity, and so is not laid out or drawn again.
  query.shown = { ...result, data: replaceEqualDeep(shown?.data, result.data) };
  return query.shown;
}

/** Keeps track of the queries on screen, so that `refreshQueries` can ask them again. */
export const refreshExchange: Exchange =
  ({ client, forward }) =>
  (operations) =>
    pipe(
      operations,
      tap((operation) => noteOperation(client, operation)),
      map(sparingRepeats),
      forward,
      map(noteResult),
    );

async function refresh(key: number, afterOwnWrite: boolean) {
  const answer = () => new Promise<void>((resolve) => watched.get(key)?.onAnswer.push(resolve));
  // A request that is already on its way may have been answered from before the change.
  if (watched.get(key)?.inFlight) await answer();
  const query = watched.get(key);
  // The cache reads many queries again by itself when it sees a mutation.
  if (!query || (afterOwnWrite && query.writesSeen === writes)) return;
  query.reread();
  await answer();
}

/** Reads all that is on screen again. The old content stays until the new has come. */
export async function refreshQueries({ afterOwnWrite = false } = {}): Promise<void> {
  askedAhead.clear();
  const queries = [...watched.keys()].map((key) => refresh(key, afterOwnWrite));
  await Promise.allSettled([...queries, ...[...listeners].map((listener) => listener())]);
}

/** For data that is not held by a `useQuery`. Returns the way to stop. */
export function onRefresh(listener: () => unknown): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
