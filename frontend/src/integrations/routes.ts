import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { shellRoute } from "../session/shellRoute";

const pages = () => import("./pages");

const sectionRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/integrations",
  component: lazyRouteComponent(pages, "IntegrationsLayout"),
});

const deadLettersRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/",
  component: lazyRouteComponent(pages, "DeadLettersPage"),
});

const webhooksRoute = createRoute({
  getParentRoute: () => sectionRoute,
  path: "/webhooks",
  component: lazyRouteComponent(pages, "WebhooksPage"),
});

const integrationsTree = sectionRoute.addChildren([deadLettersRoute, webhooksRoute]);

export const integrationRoutes = [integrationsTree] as const;
