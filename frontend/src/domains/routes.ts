import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { narrowing } from "../browse/params";
import { shellRoute } from "../session/shellRoute";

const browserRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/domains",
  validateSearch: v.object({
    ...narrowing.entries,
    /** The open form: a new domain or layer, or a change to the one whose page it is. */
    form: param(v.picklist(["domain", "layer", "edit"])),
    /** The id of the rule whose form is open, or `new`. */
    rule: param(v.string()),
  }),
  component: lazyRouteComponent(() => import("./DomainBrowser"), "DomainBrowser"),
});

const overviewRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/",
  component: lazyRouteComponent(() => import("./DomainsPage"), "DomainsPage"),
});

const rulesRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/rules",
  component: lazyRouteComponent(() => import("./RulesPage"), "RulesPage"),
});

const groupRoute = createRoute({
  getParentRoute: () => browserRoute,
  path: "/$id",
  component: lazyRouteComponent(() => import("./GroupPage"), "GroupPage"),
  remountDeps: ({ params }) => params.id,
});

const domainsTree = browserRoute.addChildren([overviewRoute, rulesRoute, groupRoute]);

export const domainRoutes = [domainsTree] as const;
