export const DEFAULT_CATALOG = "default";

/** The start of a path that names a catalog, or nothing for one that does not. */
export const prefixIn = (pathname: string) => /^\/catalogs\/[^/]+/.exec(pathname)?.[0] ?? "";

export const prefixOf = (catalog: string) =>
  catalog === DEFAULT_CATALOG ? "" : `/catalogs/${encodeURIComponent(catalog)}`;

/**
 * Starts the address of each page and each call. Going to another catalog loads a new page,
 * so nothing that was read in one is shown in another.
 */
export const PREFIX = prefixIn(globalThis.location?.pathname ?? "");
