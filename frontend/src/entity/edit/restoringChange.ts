type Attribute = { name: string; json: unknown; source?: string | null };

/**
 * The change that takes an edit back. A value that a source had stated is handed back to the
 * source, since writing it again as people's own would hide the source's later changes.
 */
export function restoringChange(before: Attribute[], after: Attribute[]) {
  const find = (list: Attribute[], name: string) => list.find((it) => it.name === name);
  const attributes: Record<string, unknown> = {};
  const revert: string[] = [];
  for (const name of new Set([...before, ...after].map((it) => it.name))) {
    const was = find(before, name);
    if (JSON.stringify(was?.json) === JSON.stringify(find(after, name)?.json)) continue;
    if (was?.source) revert.push(name);
    else attributes[name] = was?.json ?? null;
  }
  return { attributes, revert };
}
