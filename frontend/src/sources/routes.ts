import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { shellRoute } from "../session/shellRoute";

const pages = () => import("./pages");

const sectionRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/sources",
  component: lazyRouteComponent(pages, "OnlyAdministrators"),
});

const listRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/",
  component: lazyRouteComponent(pages, "SourcesPage"),
});

const newRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/new",
  component: lazyRouteComponent(pages, "NewSourcePage"),
});

const sourceRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/$id",
  validateSearch: v.object({
    /** The run that is shown. Without it, the latest. */
    run: param(v.string()),
    form: param(v.literal("edit")),
  }),
  component: lazyRouteComponent(pages, "SourcePage"),
  remountDeps: ({ params }) => params.id,
});

const sourcesTree = sectionRoute.addChildren([listRoute, newRoute, sourceRoute]);

export const sourceRoutes = [sourcesTree] as const;
