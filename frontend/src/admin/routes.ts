import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";
import { explainParams, filterParams, logParams } from "./params";

const pages = () => import("./pages");

const sectionRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/admin",
  component: lazyRouteComponent(pages, "AdminLayout"),
});

const usersRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/",
  validateSearch: filterParams,
  component: lazyRouteComponent(pages, "UsersPage"),
});

const groupsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/groups",
  component: lazyRouteComponent(pages, "GroupsPage"),
});

const rolesRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/roles",
  component: lazyRouteComponent(pages, "RolesPage"),
});

const policiesRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/policies",
  validateSearch: filterParams,
  component: lazyRouteComponent(pages, "PoliciesPage"),
});

const explainRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/explain",
  validateSearch: explainParams,
  component: lazyRouteComponent(pages, "ExplainPage"),
});

const workspacesRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/workspaces",
  component: lazyRouteComponent(pages, "WorkspacesPage"),
});

const catalogsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/catalogs",
  validateSearch: filterParams,
  component: lazyRouteComponent(pages, "CatalogsPage"),
});

const accountsRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/accounts",
  component: lazyRouteComponent(pages, "AccountsPage"),
});

const logRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/log",
  validateSearch: logParams,
  component: lazyRouteComponent(pages, "SecurityLogPage"),
});

const statusRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/status",
  component: lazyRouteComponent(pages, "StatusPage"),
});

const adminTree = sectionRoute.addChildren([
  usersRoute,
  groupsRoute,
  rolesRoute,
  policiesRoute,
  explainRoute,
  workspacesRoute,
  catalogsRoute,
  accountsRoute,
  logRoute,
  statusRoute,
]);

export const adminRoutes = [adminTree] as const;
