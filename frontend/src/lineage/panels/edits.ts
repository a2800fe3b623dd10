import { read, send } from "../../api/send";
import { UpdateEntityDocument } from "../../entity/edit/mutations";
import { graphql } from "../../gql";
import type { LinkMode } from "../../gql/graphql";
import { ENDS, JobLinksDocument, linksOfStep, type Step } from "./steps";

/** The one type of job that needs nothing but a name. */
export const HAND_MADE_TYPE = "Process";

const CreateDocument = graphql(`
  mutation CreateStep($job: EntityInput!, $dryRun: Boolean!) {
    entitiesUpsert(entities: [$job], dryRun: $dryRun) {
      results { id outcome }
      effect { ...EffectCounts }
      userErrors { ...Mistake }
    }
  }
`);

const linksFor = (ends: Omit<Step, "jobId">, mode: LinkMode) =>
  ENDS.flatMap((name) => (ends[name] ? { name, mode, to: [{ id: ends[name] }] } : []));

export const relink = (step: Step, mode: LinkMode) =>
  send(UpdateEntityDocument, { id: step.jobId, change: { links: linksFor(step, mode) } });

/** Adds a step to a job that is there. Returns the part of it that is new, to undo. */
export async function extendJob(step: Step): Promise<Step> {
  const { entity } = await read(JobLinksDocument, { id: step.jobId });
  const added = { ...step };
  for (const { end } of entity ? linksOfStep(entity, step) : []) added[end] = undefined;
  await relink(added, "ADD");
  return added;
}

export async function createStep(name: string, inputs: string, outputs: string, dryRun: boolean) {
  const attributes = { name, qualifiedName: `${inputs}>${outputs}@by-hand` };
  const job = { type: HAND_MADE_TYPE, attributes, links: linksFor({ inputs, outputs }, "ADD") };
  return (await send(CreateDocument, { job, dryRun })).entitiesUpsert;
}
