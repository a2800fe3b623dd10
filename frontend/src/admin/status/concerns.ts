import type { Status } from "./useServerStatus";

type Concern = {
  kind: "keys" | "commits" | "deliveries" | "slowDatabase" | "versions";
  count?: number;
};

export const versionsIn = ({ replicas }: Status) => [...new Set(replicas.map((it) => it.version))];

/** What an operator should look into, gravest first. */
export function concernsIn(status: Status): Concern[] {
  const { replicas, failedCommits, failingDeliveries } = status;
  const found: Concern[] = [];
  if (replicas.some(({ hasSameKey }) => !hasSameKey)) found.push({ kind: "keys" });
  if (failedCommits) found.push({ kind: "commits", count: failedCommits });
  if (failingDeliveries) found.push({ kind: "deliveries", count: failingDeliveries });
  if (failingDeliveries === null) found.push({ kind: "slowDatabase" });
  if (versionsIn(status).length > 1) found.push({ kind: "versions" });
  return found;
}
