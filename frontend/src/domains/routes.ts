import { createRoute } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const domainsRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/domains",
});

export const domainRoutes = [domainsRoute] as const;
