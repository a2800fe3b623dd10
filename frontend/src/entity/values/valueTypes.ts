/** The outermost layer of a type such as `map<string,array<int>>`, and the types inside it. */
export function peel(typeName: string): { outer: string; key?: string; item?: string } {
  const [, key, value] = typeName.match(/^map<([^,]+),(.+)>$/) ?? [];
  if (key && value) return { outer: "map<>", key: key.trim(), item: value.trim() };
  const item = typeName.match(/^array<(.+)>$/)?.[1];
  return item ? { outer: "array<>", item: item.trim() } : { outer: typeName };
}

export type Values = Record<string, unknown>;

export const isRecord = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asValues = (value: unknown): Values => (isRecord(value) ? value : {});

export function isBlank(value: unknown): boolean {
  if (value === undefined || value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

/** A value without the rows that a form added and nobody filled. Null if nothing is left. */
export function withoutBlanks(value: unknown): unknown {
  let kept = value;
  if (Array.isArray(value)) kept = value.map(withoutBlanks).filter((item) => item !== null);
  if (isRecord(value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, withoutBlanks(item)]);
    kept = Object.fromEntries(entries.filter(([, item]) => item !== null));
  }
  return isBlank(kept) ? null : kept;
}

/** What a mutation must be sent to turn one set of values into another. A null clears. */
export function changedValues(before: Values, after: Values): Values {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  const text = (value: unknown) => JSON.stringify(withoutBlanks(value));
  return Object.fromEntries(
    [...names]
      .filter((name) => text(before[name]) !== text(after[name]))
      .map((name) => [name, withoutBlanks(after[name])]),
  );
}
