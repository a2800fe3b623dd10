import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
} from "@tanstack/react-router";
import * as v from "valibot";
import { assetParams } from "../asset/tabs";
import { lineageParams } from "../lineage/params";
import { searchParams } from "../search/params";
import { SearchPage } from "../search/SearchPage";
import { SignInPage } from "../session/SignInPage";
import { loadViewer } from "../session/viewer";
import { Loading } from "../ui/States";
import { CrashPage, NotFoundPage } from "./FallbackPages";
import { formatQueryString, param, parseQueryString } from "./queryString";
import { Shell } from "./Shell";

const rootRoute = createRootRoute();

const signInRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/sign-in",
  validateSearch: v.object({ next: param(v.string()) }),
  component: SignInPage,
});

const shellRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: "shell",
  async beforeLoad({ location }) {
    const viewer = await loadViewer();
    if (viewer) return { viewer };
    const next = location.href === "/" ? undefined : location.href;
    throw redirect({ to: "/sign-in", search: { next }, replace: true });
  },
  component: Shell,
});

const searchRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/",
  validateSearch: searchParams,
  component: SearchPage,
});

const assetRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/asset/$id",
  component: lazyRouteComponent(() => import("../asset/AssetPage"), "AssetPage"),
  remountDeps: ({ params }) => params.id,
});

const assetOverviewRoute = createRoute({
  getParentRoute: () => assetRoute,
  path: "/",
  validateSearch: assetParams,
  component: lazyRouteComponent(() => import("../asset/AssetOverview"), "AssetOverview"),
});

const lineageRoute = createRoute({
  getParentRoute: () => assetRoute,
  path: "/lineage",
  validateSearch: lineageParams,
  component: lazyRouteComponent(() => import("../lineage/LineagePage"), "LineagePage"),
});

const unknownRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "$",
  component: NotFoundPage,
});

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    signInRoute,
    shellRoute.addChildren([
      searchRoute,
      assetRoute.addChildren([assetOverviewRoute, lineageRoute]),
      unknownRoute,
    ]),
  ]),
  parseSearch: parseQueryString,
  stringifySearch: formatQueryString,
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultPendingMs: 200,
  defaultPendingMinMs: 0,
  defaultErrorComponent: CrashPage,
  scrollRestoration: true,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
