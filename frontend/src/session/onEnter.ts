import { loadViewer } from "./viewer";

/**
 * Gives a page a head start, as its route's `beforeLoad`. The page waits for `start`, so that
 * what it asks is sent before drawing takes up the browser. It meets any failure again by itself.
 */
export function onEnter(cause: "preload" | "enter" | "stay", start: () => Promise<void>) {
  // A refused query would go to the security log, though the page is not even shown.
  const startIfAllowed = async () => {
    if ((await loadViewer())?.actions.includes("SEE")) await start();
  };
  return cause === "enter" ? startIfAllowed().catch(() => {}) : undefined;
}
