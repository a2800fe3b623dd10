import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";
import { reportParams, suggestionParams } from "./params";

const pages = () => import("./pages");

const sectionRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/stewardship",
  component: lazyRouteComponent(pages, "StewardshipLayout"),
});

const reportsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/",
  validateSearch: reportParams,
  component: lazyRouteComponent(pages, "ReportsPage"),
});

const suggestionsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/suggestions",
  validateSearch: suggestionParams,
  component: lazyRouteComponent(pages, "SuggestionsPage"),
});

const twinsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/twins",
  component: lazyRouteComponent(pages, "TwinsPage"),
});

const rulesRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/rules",
  component: lazyRouteComponent(pages, "TagRulesPage"),
});

const stewardshipTree = sectionRoute.addChildren([
  reportsRoute,
  suggestionsRoute,
  twinsRoute,
  rulesRoute,
]);

export const stewardshipRoutes = [stewardshipTree] as const;
