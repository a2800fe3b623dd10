import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";
import { mapParams } from "./params";

const mapRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/",
  validateSearch: mapParams,
  component: lazyRouteComponent(() => import("./MapPage"), "MapPage"),
});

export const mapRoutes = [mapRoute] as const;
