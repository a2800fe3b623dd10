import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { timeParam } from "../address/queryString";
import { onEnter } from "../session/onEnter";
import { shellRoute } from "../session/shellRoute";
import { assetParams } from "./params";

export const assetRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/asset/$id",
  validateSearch: v.object({ asOf: timeParam }),
  component: lazyRouteComponent(() => import("./AssetPage"), "AssetPage"),
  remountDeps: ({ params }) => params.id,
});

const overviewRoute = createRoute({
  getParentRoute: () => assetRoute,
  path: "/",
  validateSearch: assetParams,
  beforeLoad: ({ cause, params, search }) =>
    onEnter(cause, async () => (await import("./readAhead")).readOverviewAhead(params.id, search)),
  component: lazyRouteComponent(() => import("./AssetOverview"), "AssetOverview"),
});

export const assetTabRoutes = [overviewRoute] as const;
