import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { narrowing } from "../browse/params";
import { shellRoute } from "../session/shellRoute";
import { typeParams, typesParams } from "./params";

const browserRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/types",
  validateSearch: narrowing,
  component: lazyRouteComponent(() => import("./TypeBrowser"), "TypeBrowser"),
});

const overviewRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/",
  validateSearch: typesParams,
  component: lazyRouteComponent(() => import("./TypesPage"), "TypesPage"),
});

const typeRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/$name",
  validateSearch: typeParams,
  component: lazyRouteComponent(() => import("./TypePage"), "TypePage"),
  remountDeps: ({ params }) => params.name,
});

const newEntityRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/$name/new",
  component: lazyRouteComponent(() => import("./entity/NewEntityPage"), "NewEntityPage"),
  remountDeps: ({ params }) => params.name,
});

const editEntityRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/edit/$id",
  component: lazyRouteComponent(() => import("./entity/EditEntityPage"), "EditEntityPage"),
  remountDeps: ({ params }) => params.id,
});

const typesTree = browserRoute.addChildren([overviewRoute, typeRoute, newEntityRoute]);

export const typeRoutes = [typesTree, editEntityRoute] as const;
