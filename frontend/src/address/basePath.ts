/** The path at which a proxy serves the app, such as `/data/catalog`, or else nothing. */
export const BASE_PATH =
  globalThis.document?.querySelector<HTMLMetaElement>("meta[name=base-path]")?.content ?? "";

/** Puts the base path in front of a path that lacks it. */
export const beneathBase = (path: string) =>
  path.replace(/[?#]|$/, "/").startsWith(`${BASE_PATH}/`) ? path : BASE_PATH + path;

// Reached past its proxy, the server also gives the page without the base path.
// This must run before anything reads the address.
if (BASE_PATH) {
  const { pathname, search, hash } = location;
  history.replaceState(history.state, "", beneathBase(pathname) + search + hash);
}
