import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { ROLES } from "../entity/roles";
import { topicParam } from "../history/params";
import { onEnter } from "../session/onEnter";
import { shellRoute } from "../session/shellRoute";

const layoutRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/glossary",
  validateSearch: v.object({ q: param(v.string()) }),
  component: lazyRouteComponent(() => import("./GlossaryLayout"), "GlossaryLayout"),
});

const homeRoute = createRoute({
  getParentRoute: () => layoutRoute,
  path: "/",
  component: lazyRouteComponent(() => import("./GlossariesPage"), "GlossariesPage"),
});

const entryRoute = createRoute({
  getParentRoute: () => layoutRoute,
  path: "/$id",
  validateSearch: v.object({
    tab: param(v.literal("history")),
    topic: topicParam,
    /** These two filter a term's assets. */
    role: param(v.picklist(ROLES)),
    find: param(v.string()),
  }),
  beforeLoad: ({ cause, params }) =>
    onEnter(cause, async () => (await import("./entryQuery")).readEntryAhead(params.id)),
  component: lazyRouteComponent(() => import("./EntryPage"), "EntryPage"),
  remountDeps: ({ params }) => params.id,
});

export const glossaryRoutes = [layoutRoute.addChildren([homeRoute, entryRoute])] as const;
