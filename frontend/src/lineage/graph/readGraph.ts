import { CombinedError } from "urql";
import { read } from "../../api/send";
import { graphql } from "../../gql";
import type { LineageQuery, LineageQueryVariables } from "../../gql/graphql";
import type { View } from "../view";
import { compareGraphs } from "./compare";
import type { Graph } from "./graph";
import { jobsOnly } from "./jobsOnly";
import { mergeParts, type Request } from "./merge";
import { sealRestricted } from "./restricted";
import { markTrouble } from "./trouble";

const LineageDocument = graphql(`
  query Lineage(
    $id: ID!, $direction: Direction!, $depth: Int!, $level: LineageLevel!, $limit: Int!
    $includeProcesses: Boolean!, $ofColumns: Boolean!, $withTags: Boolean!, $asOf: DateTime
    $isNow: Boolean!
  ) {
    lineage(
      id: $id, direction: $direction, depth: $depth, level: $level, limit: $limit
      includeProcesses: $includeProcesses, asOf: $asOf
    ) {
      nodes { ...LineageNode ancestors @include(if: $ofColumns) { ...LineageNode } }
      edges { from to via { id } blocked @include(if: $withTags) { typeName } }
      cuts { id direction hidden }
    }
  }
  fragment LineageNode on Entity {
    ...EntityName
    isRestricted
    isFailing @include(if: $isNow)
    parent { id name }
    lifecycle { state }
    columns(first: 0) { totalCount }
    classifications { typeName direct propagate validNow }
    columnClassifications @include(if: $withTags) { typeName }
  }
`);

export type Plan = {
  rootId: string;
  requests: Request[];
  level: View["level"];
  /** Also fetches what an overlay needs: blocks, and the tags of folded tables' columns. */
  withTags: boolean;
  /** What to call a node that is hidden from the viewer. */
  restrictedName: string;
  since?: string;
  asOf?: string;
};

/** Answers by their questions, so that expanding asks only for what is new. */
export type Answers = Map<string, LineageQuery["lineage"]>;

const isNotFound = (error: unknown) =>
  error instanceof CombinedError &&
  error.graphQLErrors.some(({ extensions }) => extensions.code === "NOT_FOUND");

export function lineageRequest(request: Request, withTags: boolean, asOf: string | undefined) {
  const { aim: _, ...variables } = request;
  return { query: LineageDocument, variables: { ...variables, withTags, asOf, isNow: !asOf } };
}

async function ask(variables: LineageQueryVariables, answers: Answers) {
  const key = JSON.stringify(variables);
  try {
    const answer = answers.get(key) ?? (await read(LineageDocument, variables)).lineage;
    answers.set(key, answer);
    return answer;
  } catch (error) {
    // It did not exist at that date, or an old link names something that was purged.
    if (isNotFound(error)) return { nodes: [], edges: [], cuts: [] };
    throw error;
  }
}

export async function readGraph(plan: Plan, answers: Answers): Promise<Graph> {
  const { rootId, requests, withTags } = plan;
  async function graphAt(asOf: string | undefined) {
    const parts = requests.map(async (request) => {
      const { variables } = lineageRequest(request, withTags, asOf);
      return { request, lineage: await ask(variables, answers) };
    });
    const graph = markTrouble(mergeParts(await Promise.all(parts), rootId));
    return sealRestricted(plan.level === "jobs" ? jobsOnly(graph) : graph, plan.restrictedName);
  }
  if (!plan.since) return graphAt(plan.asOf);
  return compareGraphs(...(await Promise.all([graphAt(plan.since), graphAt(plan.asOf)])));
}
