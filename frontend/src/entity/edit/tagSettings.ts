import type { ClassificationInput, TagSettingsFragment } from "../../gql/graphql";

export const settingsOf = (tag: TagSettingsFragment): ClassificationInput => ({
  type: tag.typeName,
  values: tag.values,
  propagate: tag.propagate,
  outlivesDelete: tag.outlivesDelete,
  validity: tag.validity.map(({ start, end }) => ({ start, end })),
});

type Holder = { id: string; classifications: TagSettingsFragment[] };

/** Those who hold a tag themselves, grouped by its settings: one write puts it back on each group. */
export function holdersBySettings(holders: Holder[], name: string) {
  const groups = new Map<string, { tag: ClassificationInput; entities: { id: string }[] }>();
  for (const { id, classifications } of holders) {
    const own = classifications.find(({ typeName, direct }) => direct && typeName === name);
    if (!own) continue;
    const tag = settingsOf(own);
    const key = JSON.stringify(tag);
    groups.set(key, { tag, entities: [...(groups.get(key)?.entities ?? []), { id }] });
  }
  return [...groups.values()];
}
