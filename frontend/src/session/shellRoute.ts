import { createRootRoute, createRoute, redirect } from "@tanstack/react-router";
import { PREFIX } from "../address/catalogPrefix";
import { startingCursor } from "../api/cursor";
import { loadViewer } from "./viewer";

export const rootRoute = createRootRoute();

/** The parent of every page that needs a signed-in user. */
export const shellRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: "shell",
  async beforeLoad({ location }) {
    const viewer = await loadViewer();
    if (viewer) {
      if (viewer.actions.includes("SEE")) startingCursor();
      return { viewer };
    }
    const next = location.href === "/" ? undefined : PREFIX + location.href;
    throw redirect({ to: "/sign-in", search: { next }, replace: true });
  },
});
