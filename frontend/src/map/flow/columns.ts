import type { MapFlow } from "../../gql/graphql";

/** Sources first, then what gives most beyond what it takes, so that little flows backwards. */
function roughOrder(flows: MapFlow[]): string[] {
  const left = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const first: string[] = [];
  const last: string[] = [];
  while (left.size > 0) {
    const open = flows.filter(({ from, to }) => left.has(from) && left.has(to));
    const total = (id: string, end: "from" | "to") =>
      open.reduce((sum, flow) => sum + (flow[end] === id ? flow.count : 0), 0);
    const areas = [...left].map((id) => ({ id, gives: total(id, "from"), takes: total(id, "to") }));
    const sink = areas.find(({ gives }) => gives === 0);
    const next =
      sink ??
      areas.find(({ takes }) => takes === 0) ??
      areas.reduce((best, it) => (it.gives - it.takes > best.gives - best.takes ? it : best));
    if (sink) last.unshift(next.id);
    else first.push(next.id);
    left.delete(next.id);
  }
  return [...first, ...last];
}

/** Moves each area in turn to where the least of its data runs backwards. */
function inFlowOrder(flows: MapFlow[]): string[] {
  const counts = new Map(flows.map(({ from, to, count }) => [`${from} ${to}`, count]));
  const count = (from: string, to: string) => counts.get(`${from} ${to}`) ?? 0;
  let order = roughOrder(flows);
  for (const id of [...order, ...order]) {
    const others = order.filter((other) => other !== id);
    const costs = [0];
    for (const other of others)
      costs.push((costs.at(-1) ?? 0) + count(id, other) - count(other, id));
    const least = Math.min(...costs);
    if (costs[order.indexOf(id)] !== least) order = others.toSpliced(costs.indexOf(least), 0, id);
  }
  return order;
}

/** Each area's column. Two that a flow joins never share one. */
export function columnsOf(flows: MapFlow[]): Map<string, number> {
  const columns = new Map<string, number>();
  const neighbours = (id: string) =>
    flows.flatMap(({ from, to }) => (from === id ? [to] : to === id ? [from] : []));
  const columnsBeside = (id: string) => neighbours(id).flatMap((it) => columns.get(it) ?? []);
  for (const id of inFlowOrder(flows)) columns.set(id, Math.max(-1, ...columnsBeside(id)) + 1);
  // A source stands just before the first that it feeds, which keeps its bands short.
  for (const [id, column] of columns) {
    if (column === 0) columns.set(id, Math.min(...columnsBeside(id)) - 1);
  }
  return columns;
}
