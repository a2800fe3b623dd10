import { useEffect, useState } from "react";
import { type Client, useClient } from "urql";
import { graphql } from "../gql";
import type { LineageQueryVariables } from "../gql/graphql";
import { boxOf, type Card, groupIntoCards } from "./cards";
import { type Graph, mergeParts, type Part } from "./graph";
import type { Layout } from "./layout";
import { layOut } from "./layoutWorker";

const LineageDocument = graphql(`
  query Lineage(
    $id: ID!, $direction: Direction!, $depth: Int!, $level: LineageLevel!
    $includeProcesses: Boolean!, $limit: Int!
  ) {
    lineage(
      id: $id, direction: $direction, depth: $depth, level: $level
      includeProcesses: $includeProcesses, limit: $limit
    ) {
      nodes { ...LineageNode }
      edges { from to via { id } }
      cuts { id direction hidden }
    }
  }
  fragment LineageNode on Entity {
    ...EntityName
    parent { ...EntityName parent { id name } }
  }
`);

export type Drawing = { graph: Graph; cards: Card[]; layout: Layout };

type Failure = { step: "fetch" | "layout"; error: unknown };
type Outcome = { key?: string; drawing?: Drawing; failure?: Failure };

/** Answers last for one visit, so that expanding asks only for what is new. */
function createPartReader(client: Client) {
  const known = new Map<string, Part>();
  return async (request: LineageQueryVariables): Promise<Part> => {
    const key = JSON.stringify(request);
    const seen = known.get(key);
    if (seen) return seen;
    const { data, error } = await client
      .query(LineageDocument, request, { requestPolicy: "network-only" })
      .toPromise();
    if (error || !data) throw error;
    const part = { request, lineage: data.lineage };
    known.set(key, part);
    return part;
  };
}

async function draw(parts: Promise<Part>[], signal: AbortSignal): Promise<Outcome> {
  let step: Failure["step"] = "fetch";
  try {
    const graph = mergeParts(await Promise.all(parts));
    const cards = groupIntoCards(graph);
    step = "layout";
    const layout = await layOut(
      { boxes: cards.map(boxOf), wires: [...graph.edges.values()] },
      signal,
    );
    return { drawing: { graph, cards, layout } };
  } catch (error) {
    return { failure: { step, error } };
  }
}

/** Fetches, shapes and lays out a graph. The last drawing stays until the next is ready. */
export function useDrawing(requests: LineageQueryVariables[]) {
  const client = useClient();
  const [readPart] = useState(() => createPartReader(client));
  const [outcome, setOutcome] = useState<Outcome>({});
  const key = JSON.stringify(requests);
  const busy = outcome.key !== key;

  useEffect(() => {
    if (!busy) return;
    const stale = new AbortController();
    const wanted: LineageQueryVariables[] = JSON.parse(key);
    draw(wanted.map(readPart), stale.signal).then((drawn) => {
      if (!stale.signal.aborted) setOutcome({ key, ...drawn });
    });
    return () => stale.abort();
  }, [busy, key, readPart]);

  return {
    drawing: outcome.drawing,
    failure: busy ? undefined : outcome.failure,
    busy,
    retry: () => setOutcome({}),
  };
}
