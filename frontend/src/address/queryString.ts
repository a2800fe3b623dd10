import * as v from "valibot";

// The router's own format is JSON, which reads `?q=2024` as a number and makes ugly links.

export function parseQueryString(queryString: string): Record<string, string | string[]> {
  const params = new URLSearchParams(queryString);
  return Object.fromEntries(
    [...params].map(([name, value]) => {
      const values = params.getAll(name);
      return [name, values.length > 1 ? values : value];
    }),
  );
}

export function formatQueryString(values: Record<string, unknown>): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => [name, String(item)]),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

/** A parameter that is dropped when it makes no sense, so that a mangled link still opens. */
export function param<Schema extends v.GenericSchema>(schema: Schema) {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

/** A parameter that may be given several times. */
export function listParam<Item extends string>(item: v.GenericSchema<Item>) {
  const single = v.pipe(
    item,
    v.transform((value) => [value]),
  );
  return param(v.union([v.array(item), single]));
}

/** A moment in RFC 3339. */
export const timeParam = param(v.pipe(v.string(), v.isoTimestamp()));
