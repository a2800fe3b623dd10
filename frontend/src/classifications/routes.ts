import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { narrowing } from "../browse/params";
import { shellRoute } from "../session/shellRoute";
import { typeParams } from "../types/params";

const browserRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/classifications",
  validateSearch: narrowing,
  component: lazyRouteComponent(() => import("./TagBrowser"), "TagBrowser"),
});

const overviewRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/",
  validateSearch: v.object({ form: param(v.literal("new")) }),
  component: lazyRouteComponent(() => import("./TagsPage"), "TagsPage"),
});

const tagRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/$name",
  validateSearch: typeParams,
  component: lazyRouteComponent(() => import("./TagPage"), "TagPage"),
  remountDeps: ({ params }) => params.name,
});

const tagsTree = browserRoute.addChildren([overviewRoute, tagRoute]);

export const classificationRoutes = [tagsTree] as const;
