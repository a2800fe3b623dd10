import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import { results, searchBox } from "../support/locators";
import type { Server } from "../support/server";

/** Brings the map, the search and the query editor into each of their states in turn. */
async function visitEveryState(page: Page, server: Server, check: () => Promise<void>) {
  const { id } = await findBusyTable(server);
  const contentByPath = {
    "/": "[data-key]",
    [`/?colour=sensitivity&selected=${id}`]: "[aria-pressed=true]",
    "/?view=flow&by=layer&find=order": "svg polygon",
    [`/search?q=order&role=TABLE&selected=${id}`]: "[aria-label=Preview] h2",
    "/search/query?text=hive_table+select+name,db+limit+5": "tbody tr",
    "/search/query?text=hive_tabel": ".cm-lintRange-error",
  };
  await openSignedIn(page, server, "/search?q=revenue");
  await results(page).first().getByRole("checkbox").check();
  await expect(page.getByRole("button", { name: "Add a tag" })).toBeVisible();
  await page.getByRole("button", { name: "Search tips" }).click();
  await expect(page.getByRole("dialog")).toHaveCSS("opacity", "1");
  await check();

  for (const [path, content] of Object.entries(contentByPath)) {
    await test.step(path, async () => {
      await page.goto(server.url + path, { waitUntil: "networkidle" });
      await expect(page.locator(content).first()).toBeVisible();
      await check();
    });
  }

  await searchBox(page).fill("order");
  await expect(page.getByRole("group", { name: "Table" })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await check();
}

test.describe.configure({ timeout: 180_000 });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page, demoServer }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visitEveryState(page, demoServer, () => expectNoViolations(page));
  });
}

test("nothing scrolls sideways at 400 px", async ({ page, demoServer }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await visitEveryState(page, demoServer, async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, page.url()).toBeLessThanOrEqual(400);
  });
});
