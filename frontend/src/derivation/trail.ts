export type Hop<Column, Way> = { column: Column; distance: number; ways: Way[] };

export type Trail<Column, Way> = {
  /** Nearest first. A column has one, however many paths or cycles lead to it. */
  hops: Hop<Column, Way>[];
  /** The columns that nothing fills. */
  origins: Column[];
  /** How many columns were reached, but not followed. */
  unread: number;
};

/** Follows a column's values upstream, through at most `limit` columns. */
export async function readTrail<Column extends { id: string }, Way extends { sources: Column[] }>(
  start: Column,
  limit: number,
  waysInto: (id: string) => Promise<Way[]>,
): Promise<Trail<Column, Way>> {
  const trail: Trail<Column, Way> = { hops: [], origins: [], unread: 0 };
  const seen = new Set([start.id]);
  let layer = [start];
  for (let distance = 0; layer.length > 0; distance++) {
    const followed = layer.slice(0, limit - trail.hops.length);
    trail.unread += layer.length - followed.length;
    const hops = await Promise.all(
      followed.map(async (column) => ({ column, distance, ways: await waysInto(column.id) })),
    );
    layer = [];
    for (const hop of hops) {
      if (hop.ways.length > 0) trail.hops.push(hop);
      else trail.origins.push(hop.column);
      for (const source of hop.ways.flatMap(({ sources }) => sources)) {
        if (seen.has(source.id)) continue;
        seen.add(source.id);
        layer.push(source);
      }
    }
  }
  return trail;
}
