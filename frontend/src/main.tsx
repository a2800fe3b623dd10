import "./theme/styles";
import { RouterProvider } from "@tanstack/react-router";
import { Provider as GraphqlProvider } from "urql";
import { client } from "./api/client";
import { mount } from "./app/mount";
import { router } from "./app/router";
import { startI18n } from "./i18n/languages";
import { ThemeProvider } from "./theme/ThemeProvider";

const PATIENCE_MS = 1000;

// The language, the viewer and the page's code are fetched side by side. The first render waits for
// them, since React holds a page back for 300 ms once it has shown a placeholder.
const texts = startI18n();
const matched = router.matchRoutes(router.latestLocation).map((match) => match.routeId);
for (const route of Object.values(router.routesById)) {
  if (matched.includes(route.id)) router.loadRouteChunk(route);
}
const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));

Promise.all([texts, Promise.race([router.load(), patience])]).then(() =>
  mount(
    <ThemeProvider>
      <GraphqlProvider value={client}>
        <RouterProvider router={router} />
      </GraphqlProvider>
    </ThemeProvider>,
  ),
);
