import { createRoute, createRouter } from "@tanstack/react-router";
import { accountRoutes } from "../access/routes";
import { adminRoutes } from "../admin/routes";
import { assetRoute, assetTabRoutes } from "../asset/routes";
import { PREFIX } from "../catalogs/addresses";
import { classificationRoutes } from "../classifications/routes";
import { domainRoutes } from "../domains/routes";
import { glossaryRoutes } from "../glossary/routes";
import { importRoutes } from "../imports/routes";
import { integrationRoutes } from "../integrations/routes";
import { lineageRoutes } from "../lineage/routes";
import { mapRoutes } from "../map/routes";
import { noticeRoutes } from "../notices/routes";
import { searchRoutes } from "../search/routes";
import { signInRoute } from "../session/routes";
import { sourceRoutes } from "../sources/routes";
import { sqlRoutes } from "../sql/routes";
import { stewardshipRoutes } from "../stewardship/routes";
import { typeRoutes } from "../types/routes";
import { Loading } from "../ui/States";
import { CrashPage, NotFoundPage } from "./FallbackPages";
import { formatQueryString, parseQueryString } from "./queryString";
import { rootRoute, shellRoute } from "./shellRoute";

const unknownRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "$",
  component: NotFoundPage,
});

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    signInRoute,
    shellRoute.addChildren([
      ...mapRoutes,
      ...searchRoutes,
      assetRoute.addChildren([...assetTabRoutes, ...lineageRoutes]),
      ...glossaryRoutes,
      ...classificationRoutes,
      ...domainRoutes,
      ...typeRoutes,
      ...importRoutes,
      ...sourceRoutes,
      ...integrationRoutes,
      ...sqlRoutes,
      ...stewardshipRoutes,
      ...noticeRoutes,
      ...accountRoutes,
      ...adminRoutes,
      unknownRoute,
    ]),
  ]),
  basepath: PREFIX || "/",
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
