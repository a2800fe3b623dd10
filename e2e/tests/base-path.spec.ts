import { expect } from "@playwright/test";
import { setAttributes } from "../support/catalog";
import { test as base } from "../support/fixtures";
import { loadGovernedShop } from "../support/governed";
import { node } from "../support/graph";
import { runQuery } from "../support/graphiql";
import { button, link, searchBox, tab, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { ReverseProxy } from "../support/proxy";
import { Server } from "../support/server";
import { idOf } from "../support/shop";

const BASE_PATH = "/data/catalog";

const test = base.extend<{ site: { proxy: ReverseProxy; server: Server } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const proxy = await ReverseProxy.start(BASE_PATH);
    const server = await Server.start("--public-url", proxy.url);
    proxy.serverPort = Number(new URL(server.url).port);
    await use({ proxy, server });
    proxy.stop();
    await server.stop();
  },
  // The page goes first, or it would report the loss of its server.
  page: async ({ site: _, page }, use) => {
    await use(page);
    await page.goto("about:blank");
  },
});

test("the whole app works beneath a proxy's path, and never leaves it", async ({ page, site }) => {
  test.slow();
  const { proxy, server } = site;
  await loadGovernedShop(server);
  await mutate(server, 'catalogCreate(name: "sales")');
  const id = await idOf(server, "shop.customers");
  const chooseInAccountMenu = async (name: string) => {
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name }).click();
  };
  const linksOutside = () => page.locator(`a[href^="/"]:not([href^="${BASE_PATH}/"])`);

  await test.step("a deep link leads through signing in, and survives a reload", async () => {
    await page.goto(`${proxy.url}/asset/${id}?tab=related`);
    await page.getByLabel("User name").fill(server.user);
    await page.getByLabel("Password").fill(server.password);
    await page.keyboard.press("Enter");
    await expect(title(page)).toHaveText("customers");
    await page.reload();
    await expect(title(page)).toHaveText("customers");
    await expect(page).toHaveURL(`${proxy.url}/asset/${id}?tab=related`);
  });

  await test.step("another's change comes over the socket", async () => {
    await setAttributes(server, { id }, { description: "See [the terms](/glossary)." });
    await expect(link(page, "the terms")).toHaveAttribute("href", `${BASE_PATH}/glossary`);
    await expect(linksOutside()).toHaveCount(0);
  });

  await test.step("lineage is laid out by its worker", async () => {
    await tab(page, "Lineage").click();
    await expect(node(page, "buyers")).toBeVisible();
  });

  await test.step("search", async () => {
    await link(page, "Search").click();
    await expect(page).toHaveURL(`${proxy.url}/search`);
    await searchBox(page).fill("contacts");
    await expect(page).toHaveURL(`${proxy.url}/search?q=contacts`);
    await expect(page.locator("[data-row-link]").first()).toContainText("contacts");
    await expect(linksOutside()).toHaveCount(0);
  });

  await test.step("an archive is downloaded", async () => {
    await link(page, "Import").click();
    await expect(title(page)).toHaveText("Import");
    await button(page, "Export").click();
    const download = page.waitForEvent("download");
    await button(page.getByRole("dialog"), "Export").click();
    await download;
  });

  await test.step("another catalog gives tools its whole address", async () => {
    const address = `${proxy.url}/catalogs/sales`;
    await button(page, "Catalog: default").click();
    await page.getByRole("option", { name: "sales" }).click();
    await expect(page.getByText(`GAZETTEER_URL set to ${address} `)).toBeVisible();
    await page.goto(`${address}/search?q=customers`);
    await button(page, "Search other catalogs").click();
    await expect(link(page, "customers")).toHaveAttribute("href", `${BASE_PATH}/asset/${id}`);
    await page.goto(`${address}/integrations`);
    await expect(page.getByText(`POST ${address}/api/atlas/`)).toBeVisible();
  });

  await test.step("GraphiQL", async () => {
    await chooseInAccountMenu("Explore the API");
    await expect(await runQuery(page)).toContainText('"totalCount": 0');
    await link(page, "Gazetteer").click();
  });

  await test.step("signing out, and the way to single sign-on", async () => {
    await expect(button(page, "Catalog: sales")).toBeVisible();
    await page.route("**/graphql", (route) =>
      route.request().postDataJSON().operationName === "SingleSignOnPath"
        ? route.fulfill({ json: { data: { singleSignOnPath: "/sign-in/oidc" } } })
        : route.continue(),
    );
    await chooseInAccountMenu("Sign out");
    await expect(link(page, "Use single sign-on")).toHaveAttribute(
      "href",
      `${BASE_PATH}/sign-in/oidc?${new URLSearchParams({ next: `${BASE_PATH}/` })}`,
    );
  });

  expect(proxy.strays).toEqual([]);
});
