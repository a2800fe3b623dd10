export const ROOT = "$root";

export type Branch = { id: string; parentId?: string; label: string };

export type Outline<Item> = {
  items: Map<string, Item>;
  childrenOf: (id: string) => string[];
  /** Nearest first. */
  ancestorsOf: (id: string) => string[];
};

/** A tree of the items whose labels hold the text, with all that lies above them. */
export function outlineOf<Item extends Branch>(all: Item[], text = ""): Outline<Item> {
  const items = new Map(all.map((item) => [item.id, item]));
  const parentOf = (id: string) => items.get(items.get(id)?.parentId ?? ROOT)?.id;
  function ancestorsOf(id: string) {
    const line = new Set([id]);
    for (const step of line) line.add(parentOf(step) ?? step);
    return [...line].slice(1);
  }

  const wanted = text.trim().toLowerCase();
  const found = all.filter(({ label }) => label.toLowerCase().includes(wanted));
  const kept = new Set(found.flatMap(({ id }) => [id, ...ancestorsOf(id)]));
  const children = new Map<string, string[]>();
  for (const { id } of all.filter(({ id }) => kept.has(id))) {
    const parent = parentOf(id) ?? ROOT;
    const siblings = children.get(parent) ?? [];
    children.set(parent, siblings);
    siblings.push(id);
  }
  return { items, childrenOf: (id) => children.get(id) ?? [], ancestorsOf };
}

/** Each item after its parent, with its depth. */
export function inTreeOrder<Item>(outline: Outline<Item>, id = ROOT, depth = 0) {
  return outline.childrenOf(id).flatMap((child): { item: Item; depth: number }[] => {
    const item = outline.items.get(child);
    return item ? [{ item, depth }, ...inTreeOrder(outline, child, depth + 1)] : [];
  });
}
