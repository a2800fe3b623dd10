import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { shellRoute } from "../session/shellRoute";

const importRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/import",
  validateSearch: v.object({ run: param(v.string()) }),
  component: lazyRouteComponent(() => import("./ImportPage"), "ImportPage"),
});

export const importRoutes = [importRoute] as const;
