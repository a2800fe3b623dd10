import type { LinkReference, TagStepFragment } from "../gql/graphql";
import { isJob } from "./roles";

export type Hop = {
  entity: TagStepFragment["entity"];
  /** The job that carried the tag here. For a column it is the whole job, which people know. */
  job?: { id: string; name: string };
  /** The link by which the tag came. The source has none. */
  arrival?: LinkReference;
};

/** A tag's path with each job on the way folded into the data that it writes. */
export function hopsOf(path: TagStepFragment[]): Hop[] {
  const isFolded = (position: number) =>
    position > 0 && position < path.length - 1 && isJob(path[position]?.entity.role);
  return path.flatMap(({ entity, link }, position): Hop[] => {
    const previous = path[position - 1]?.entity;
    if (isFolded(position)) return [];
    if (!previous) return [{ entity }];
    const arrival = { from: { id: previous.id }, to: { id: entity.id }, type: link?.typeName };
    if (!isFolded(position - 1)) return [{ entity, arrival }];
    return [
      { entity, arrival, job: (previous.role === "COLUMN_JOB" && previous.parent) || previous },
    ];
  });
}
