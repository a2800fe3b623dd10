import type { LinkInput } from "../../gql/graphql";

/** The entities under each name of a link. */
export type Links<Entity = { id: string }> = Map<string, Entity[]>;

const missingFrom = (others: { id: string }[] = [], entities: { id: string }[] = []) =>
  entities.filter(({ id }) => !others.some((other) => other.id === id)).map(({ id }) => ({ id }));

/** Only what differs, so that links which the form never loaded stay as they are. */
export function changedLinks(
  definitions: { name: string; many: boolean }[],
  before: Links,
  after: Links,
): LinkInput[] {
  return definitions.flatMap(({ name, many }): LinkInput[] => {
    const added = missingFrom(before.get(name), after.get(name));
    const removed = missingFrom(after.get(name), before.get(name));
    if (!many && added.length > 0) return [{ name, mode: "REPLACE", to: added }];
    const changes: LinkInput[] = [
      { name, mode: "REMOVE", to: removed },
      { name, mode: "ADD", to: added },
    ];
    return changes.filter(({ to }) => to.length > 0);
  });
}

/** How many entities a change would delete, because they cannot be without this one. */
export function countOrphans(
  definitions: { name: string; owns: boolean }[],
  before: Links,
  after: Links,
): number {
  return definitions
    .filter(({ owns }) => owns)
    .reduce((sum, { name }) => sum + missingFrom(after.get(name), before.get(name)).length, 0);
}
