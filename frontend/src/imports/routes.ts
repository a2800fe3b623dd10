import { createRoute } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const importsRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/import",
});

export const importRoutes = [importsRoute] as const;
