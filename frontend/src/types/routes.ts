import { createRoute } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const typesRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/types",
});

export const typeRoutes = [typesRoute] as const;
