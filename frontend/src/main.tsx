import "./theme/styles";
import { RouterProvider } from "@tanstack/react-router";
import { Provider as GraphqlProvider } from "urql";
import { client } from "./api/client";
import { mount } from "./app/mount";
import { router } from "./app/router";
import { startI18n } from "./i18n/languages";
import { ThemeProvider } from "./theme/ThemeProvider";

startI18n().then(() =>
  mount(
    <ThemeProvider>
      <GraphqlProvider value={client}>
        <RouterProvider router={router} />
      </GraphqlProvider>
    </ThemeProvider>,
  ),
);
