import { createRoute } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const glossaryRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/glossary",
});

export const glossaryRoutes = [glossaryRoute] as const;
