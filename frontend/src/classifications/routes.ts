import { createRoute } from "@tanstack/react-router";
import { shellRoute } from "../app/shellRoute";

const classificationsRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/classifications",
});

export const classificationRoutes = [classificationsRoute] as const;
