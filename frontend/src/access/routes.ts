import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";

const accountRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/account",
  component: lazyRouteComponent(() => import("./AccountPage"), "AccountPage"),
});

export const accountRoutes = [accountRoute] as const;
