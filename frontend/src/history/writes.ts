type Change = {
  cursor: string;
  time: string;
  actor: string;
  reason?: string | null;
  entityId?: string | null;
};

export type Write<Item> = Pick<Change, "cursor" | "time" | "actor" | "reason"> & {
  changes: Item[];
};

/** Gathers the changes that one write made to an entity and its parts, the entity's own first. */
export function writesOf<Item extends Change>(changes: Item[], id: string): Write<Item>[] {
  const writes: Write<Item>[] = [];
  for (const change of changes) {
    const { cursor, time, actor, reason } = change;
    const last = writes.at(-1);
    if (last?.time !== time || last.actor !== actor) {
      writes.push({ cursor, time, actor, reason, changes: [change] });
    } else if (change.entityId === id) last.changes.unshift(change);
    else last.changes.push(change);
  }
  return writes;
}

/** The last moment that does not see a change. */
export const justBefore = (time: string) => new Date(Date.parse(time) - 1).toISOString();
