import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import * as v from "valibot";
import { param } from "../address/queryString";
import { rootRoute } from "./shellRoute";

export const signInRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/sign-in",
  validateSearch: v.object({
    next: param(v.string()),
    /** Why single sign-on failed. */
    error: param(v.string()),
  }),
  component: lazyRouteComponent(() => import("./SignInPage"), "SignInPage"),
});
