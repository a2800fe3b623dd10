import type { EntityChipsFragment } from "../gql/graphql";

export type Tag = EntityChipsFragment["classifications"][number];

/** One tag for each type, though an entity may hold several copies with different values. */
export function distinctTags(tags: Tag[]): Tag[] {
  // A copy that is in force says more than one that is not, and then its own more than another's.
  const weight = ({ validNow, direct }: Tag) => 2 * Number(validNow) + Number(direct);
  const byType = new Map<string, Tag>();
  for (const tag of tags) {
    const known = byType.get(tag.typeName);
    if (!known || weight(tag) > weight(known)) byType.set(tag.typeName, tag);
  }
  return [...byType.values()];
}
