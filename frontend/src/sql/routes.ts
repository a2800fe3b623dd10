import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";
import { sqlParams } from "./params";

const sqlRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/sql",
  validateSearch: sqlParams,
  component: lazyRouteComponent(() => import("./SqlPage"), "SqlPage"),
});

export const sqlRoutes = [sqlRoute] as const;
