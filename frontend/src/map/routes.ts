import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { client } from "../api/client";
import { shellRoute } from "../app/shellRoute";
import { MapOutsetDocument } from "./outset";
import { mapParams } from "./params";

const mapRoute = createRoute({
  getParentRoute: () => shellRoute,
  path: "/",
  validateSearch: mapParams,
  // Asked while the page's code is still on its way.
  loader: ({ cause }) => {
    if (cause === "enter") client.query(MapOutsetDocument, {}).toPromise();
  },
  component: lazyRouteComponent(() => import("./MapPage"), "MapPage"),
});

export const mapRoutes = [mapRoute] as const;
