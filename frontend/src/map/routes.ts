import { createRoute, redirect } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const mapRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/",
  beforeLoad() {
    throw redirect({ to: "/search", replace: true });
  },
});

export const mapRoutes = [mapRoute] as const;
