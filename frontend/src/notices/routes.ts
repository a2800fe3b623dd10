import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";

const noticesRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/notices",
  component: lazyRouteComponent(() => import("./NoticesPage"), "NoticesPage"),
});

export const noticeRoutes = [noticesRoute] as const;
