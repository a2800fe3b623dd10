import { isJob } from "../../entity/roles";
import { graphql } from "../../gql";
import type { JobLinksQuery } from "../../gql/graphql";
import type { Graph, GraphEdge } from "../graph/graph";

export const JobLinksDocument = graphql(`
  query JobLinks($id: ID!, $language: String, $asOf: DateTime) {
    entity(id: $id, asOf: $asOf) {
      ...EntityName
      inputs: related(name: "inputs", first: 1000, includeDeleted: true) { ...JobEnds }
      outputs: related(name: "outputs", first: 1000, includeDeleted: true) { ...JobEnds }
    }
  }
  fragment JobEnds on EntityConnection {
    edges {
      node { ...EntityTitle }
      link { id typeName status blocked { typeName source { ...EntityTitle } } }
    }
  }
`);

export type Job = NonNullable<JobLinksQuery["entity"]>;

export const ENDS = ["inputs", "outputs"] as const;
export type End = (typeof ENDS)[number];

/** One job's part in an edge: what it reads and writes there. An edge at the job has only one. */
export type Step = { jobId: string; inputs?: string; outputs?: string };

export function stepsOf({ nodes }: Graph, { from, to, jobIds, dataIds }: GraphEdge): Step[] {
  if (dataIds.length > 0) return [];
  if (jobIds.length > 0) return jobIds.map((jobId) => ({ jobId, inputs: from, outputs: to }));
  // A hidden job is a restricted node, or is left out of the edge between its data sets.
  const job = [from, to].map((id) => nodes.get(id)).find((node) => isJob(node?.role));
  if (!job || job.isRestricted) return [];
  return job.id === from ? [{ jobId: from, outputs: to }] : [{ jobId: to, inputs: from }];
}

/** Dropped staging tables still carry lineage, so it is the link that must be live. */
export const liveEnds = (job: Job, end: End) =>
  job[end].edges.flatMap(({ node, link }) =>
    link?.status === "ACTIVE" ? { end, node, link } : [],
  );

/** The links that a step crosses, in the way of the data. */
export const linksOfStep = (job: Job, step: Step) =>
  ENDS.flatMap((end) => liveEnds(job, end).filter(({ node }) => node.id === step[end]));

export type StepLink = ReturnType<typeof linksOfStep>[number];
