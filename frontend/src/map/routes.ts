import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { onEnter } from "../session/onEnter";
import { shellRoute } from "../session/shellRoute";
import { mapParams } from "./params";

const mapRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/",
  validateSearch: mapParams,
  beforeLoad: ({ cause, search }) =>
    onEnter(cause, async () => (await import("./readAhead")).readMapAhead(search)),
  component: lazyRouteComponent(() => import("./MapPage"), "MapPage"),
});

export const mapRoutes = [mapRoute] as const;
