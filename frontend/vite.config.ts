import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { chunkGroups } from "./chunks.ts";
import { inlineDocuments } from "./inlineDocuments.ts";

const SERVER = "http://127.0.0.1:21000";

/** Gives GraphiQL the address in development that the real server gives it. */
const graphiqlAddress: Plugin = {
  name: "graphiql-address",
  configureServer(server) {
    server.middlewares.use((request, _response, next) => {
      if (request.url === "/graphiql") request.url = "/graphiql.html";
      next();
    });
  },
};

/** In the two pages, the server replaces this with the path at which a proxy serves it. */
const BASE_PATH = "__BASE_PATH__";

const noBasePath: Plugin = {
  name: "no-base-path",
  apply: "serve",
  transformIndexHtml: (html) => html.replaceAll(BASE_PATH, ""),
};

export default defineConfig({
  plugins: [inlineDocuments(), react(), graphiqlAddress, noBasePath],
  // Scripts and styles find their files from where they are. A page is served at any depth, and cannot.
  base: "./",
  experimental: {
    renderBuiltUrl: (file, { hostType }) =>
      hostType === "html" ? `${BASE_PATH}/${file}` : undefined,
  },
  server: { proxy: { "^(/catalogs/[^/]+)?/(graphql|api/|sign-in/oidc)": SERVER } },
  build: {
    outDir: process.env.GAZETTEER_WEB_OUT || "dist",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses.txt" },
    // GraphiQL is large, but only its own page loads it.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: { app: "index.html", graphiql: "graphiql.html" },
      output: { codeSplitting: { groups: chunkGroups } },
      // GraphiQL carries hints for the React compiler, which mean nothing in a bundle.
      checks: { moduleLevelDirective: false },
    },
  },
});
