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

export default defineConfig({
  plugins: [inlineDocuments(), react(), graphiqlAddress],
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
