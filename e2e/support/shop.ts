import { expect, type Page } from "@playwright/test";
import { test as base, openSignedIn } from "./fixtures";
import { loadGovernedShop } from "./governed";
import { title } from "./locators";
import { type Api, Server } from "./server";

/** For tests that change things: each gets a small catalog of its own. */
export const test = base.extend<{ shop: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  shop: async ({}, use) => {
    const server = await Server.start();
    await loadGovernedShop(server);
    await use(server);
    await server.stop();
  },
  // The page goes first, or it would report the loss of its server.
  page: async ({ shop: _, page }, use) => {
    await use(page);
    await page.goto("about:blank");
  },
});

export async function idOf(server: Api, qualifiedName: string): Promise<string> {
  const { entity } = await server.graphql<{ entity: { id: string } }>(
    "query ($qualifiedName: String) { entity(qualifiedName: $qualifiedName) { id } }",
    { qualifiedName },
  );
  return entity.id;
}

export async function openAsset(page: Page, server: Server, qualifiedName: string, search = "") {
  await openSignedIn(page, server, `/asset/${await idOf(server, qualifiedName)}${search}`);
  await expect(title(page)).toBeVisible();
}
