import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { onEnter } from "../session/onEnter";
import { shellRoute } from "../session/shellRoute";
import { queryParams, searchParams } from "./params";

const searchRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/search",
  validateSearch: searchParams,
  beforeLoad: ({ cause, search }) =>
    onEnter(cause, async () => (await import("./readAhead")).readHitsAhead(search)),
  component: lazyRouteComponent(() => import("./SearchPage"), "SearchPage"),
});

const queryRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/search/query",
  validateSearch: queryParams,
  component: lazyRouteComponent(() => import("./query/QueryPage"), "QueryPage"),
});

export const searchRoutes = [searchRoute, queryRoute] as const;
