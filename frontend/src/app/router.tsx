import { createRoute, createRouter } from "@tanstack/react-router";
import { accountRoutes } from "../access/routes";
import { PREFIX } from "../address/catalogPrefix";
import { formatQueryString, parseQueryString } from "../address/queryString";
import { adminRoutes } from "../admin/routes";
import { assetRoute, assetTabRoutes } from "../asset/routes";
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
import { rootRoute, shellRoute } from "../session/shellRoute";
import { sourceRoutes } from "../sources/routes";
import { sqlRoutes } from "../sql/routes";
import { stewardshipRoutes } from "../stewardship/routes";
import { typeRoutes } from "../types/routes";
import { Loading } from "../ui/States";
import { CrashPage, NotFoundPage } from "./FallbackPages";
import { Shell } from "./Shell";

// Given here, since the shell draws parts of the features whose routes lie beneath it.
shellRoute.update({ component: Shell });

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
