const NAMES = new Map([
  ["datahub", "DataHub"],
  ["openlineage", "OpenLineage"],
]);

/** A feed's name as its makers write it. */
export const feedName = (source: string) => NAMES.get(source) ?? source;
