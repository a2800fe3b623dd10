import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import type { Server } from "../support/server";

async function findTerm(server: Server) {
  const { search } = await server.graphql<{ search: { nodes: { id: string }[] } }>(
    "{ search(filter: { roles: [TERM] }, first: 1) { nodes { id } } }",
  );
  return search.nodes[0]?.id;
}

const PAGES = [
  { name: "the map", path: async () => "/", content: "[data-key]", asks: ["MapAreas"] },
  {
    name: "a search",
    path: async () => "/search?q=order",
    content: "[data-row-link]",
    asks: ["Search"],
  },
  {
    name: "an asset",
    path: async (server: Server) => `/asset/${(await findBusyTable(server)).id}`,
    content: "table a[href]",
    asks: ["Asset", "Columns"],
  },
  {
    name: "a term",
    path: async (server: Server) => `/glossary/${await findTerm(server)}`,
    content: "main h1",
    asks: ["GlossaryEntry"],
  },
];

// Its texts are the larger of the two.
test.use({ locale: "zh-CN" });

for (const { name, path, content, asks } of PAGES) {
  test(`${name} loads under 300 KB of gzipped JavaScript, in few files, and asks once`, async ({
    page,
    demoServer,
  }) => {
    // Only a description with markup asks for the parser, and the page must not wait for it.
    await page.route("**/RenderedMarkdown-*.js", () => {});
    const scripts: Promise<Buffer>[] = [];
    const operations: string[] = [];
    page.on("response", (response) => {
      if (response.url().endsWith(".js")) scripts.push(response.body());
    });
    page.on("request", (request) => operations.push(request.postDataJSON()?.operationName));
    // The last thing that any page starts.
    const following = page.waitForEvent("websocket");
    await openSignedIn(page, demoServer, await path(demoServer));
    await expect(page.locator(content).first()).toBeVisible();
    await following;

    const bytes = (await Promise.all(scripts)).reduce((sum, it) => sum + gzipSync(it).length, 0);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(300_000);
    expect(scripts.length).toBeLessThan(15);
    expect(operations.filter((it) => asks.includes(it))).toEqual(asks);
  });
}

test("the server ships ELK's notice and licence", async ({ request, emptyServer }) => {
  const text = async (path: string) => (await request.get(emptyServer.url + path)).text();
  expect(await text("/notice.txt")).toContain("Eclipse Layout Kernel");
  expect(await text("/licenses.txt")).toContain("Eclipse Public License - v 2.0");
});
