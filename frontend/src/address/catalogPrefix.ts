import { BASE_PATH } from "./basePath";

export const DEFAULT_CATALOG = "default";

/** The start of a path: the base path, and then the catalog if it names one. */
export const prefixIn = (pathname: string) =>
  BASE_PATH + (/^\/catalogs\/[^/]+/.exec(pathname.slice(BASE_PATH.length))?.[0] ?? "");

export const prefixOf = (catalog: string) =>
  catalog === DEFAULT_CATALOG ? BASE_PATH : `${BASE_PATH}/catalogs/${encodeURIComponent(catalog)}`;

/**
 * Starts the address of each page and each call. Going to another catalog loads a new page,
 * so nothing that was read in one is shown in another.
 */
export const PREFIX = prefixIn(globalThis.location?.pathname ?? "");
