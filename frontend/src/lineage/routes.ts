import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { assetRoute } from "../asset/routes";
import { onEnter } from "../session/onEnter";
import { impactParams, lineageParams } from "./params";

const graphRoute = createRoute({
  getParentRoute: () => assetRoute,
  path: "/lineage",
  validateSearch: lineageParams,
  beforeLoad: ({ cause, params, search }) =>
    onEnter(cause, async () => (await import("./readAhead")).readLineageAhead(params.id, search)),
  component: lazyRouteComponent(() => import("./LineagePage"), "LineagePage"),
});

const impactRoute = createRoute({
  getParentRoute: () => assetRoute,
  path: "/impact",
  validateSearch: impactParams,
  component: lazyRouteComponent(() => import("./ImpactPage"), "ImpactPage"),
});

export const lineageRoutes = [graphRoute, impactRoute] as const;
