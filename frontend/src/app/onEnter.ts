/**
 * Gives a page a head start, as its route's `beforeLoad`. The page waits for `start`, so that
 * what it asks is sent before drawing takes up the browser. It meets any failure again by itself.
 */
export function onEnter(cause: "preload" | "enter" | "stay", start: () => Promise<void>) {
  return cause === "enter" ? start().catch(() => {}) : undefined;
}
