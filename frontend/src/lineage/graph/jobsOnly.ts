import { isJob } from "../../entity/roles";
import { edgeId, farEnd, type Graph, type GraphEdge, indexLinks, SIDES } from "./graph";

/** Which job waits on which: one waits on another if it reads what the other writes. */
export function jobsOnly({ nodes, edges, rootIds }: Graph): Graph {
  const linksOf = indexLinks(edges.values());
  const jobs: Graph = { nodes: new Map(), edges: new Map(), rootIds: [] };

  for (const job of nodes.values()) {
    if (!isJob(job.role)) continue;
    const hidden = { ...job.hidden };
    for (const side of SIDES) {
      for (const link of linksOf(job.id, side)) {
        hidden[side] += nodes.get(farEnd(link, side))?.hidden[side] ?? 0;
      }
    }
    jobs.nodes.set(job.id, { ...job, hidden });
  }

  for (const from of jobs.nodes.keys()) {
    for (const { to: dataId } of linksOf(from, "downstream")) {
      for (const { to } of linksOf(dataId, "downstream")) {
        // A job that reads its own output does not wait on itself.
        if (to === from || !jobs.nodes.has(to)) continue;
        const id = edgeId(from, to);
        const edge: GraphEdge = jobs.edges.get(id) ?? {
          id,
          from,
          to,
          jobIds: [],
          dataIds: [],
          blockedTags: [],
        };
        edge.dataIds.push(dataId);
        if (nodes.get(dataId)?.isRestricted)
          edge.restrictedIds = [...(edge.restrictedIds ?? []), dataId];
        jobs.edges.set(id, edge);
      }
    }
  }

  // A table is stood for by the jobs that write it, or else by those that read it.
  jobs.rootIds = rootIds.flatMap((id) => {
    if (jobs.nodes.has(id)) return id;
    const side = linksOf(id, "upstream").length > 0 ? "upstream" : "downstream";
    return linksOf(id, side).map((link) => farEnd(link, side));
  });
  return jobs;
}
