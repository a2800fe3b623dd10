import { expect } from "@playwright/test";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import { results, searchBox, title } from "../support/locators";

test("an empty catalog says how to fill it", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/");
  await expect(page.getByText("gazetteer import FILE.zip")).toBeVisible();
});

test("filters and pages survive a reload and the back button", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/");
  const kinds = page.getByRole("group", { name: "Kind" });
  await kinds.getByRole("checkbox", { name: /^Table/ }).click();
  await expect(results(page).filter({ hasText: "Table in" })).toHaveCount(20);
  await expect(kinds.getByRole("checkbox", { name: /^Column \d/ })).toBeVisible();
  const firstPage = await results(page).locator("[data-row-link]").allTextContents();

  await page.getByRole("button", { name: "Next" }).click();
  await page.waitForURL(/role=TABLE.*after=/);
  await page.reload();
  await expect(page.getByText(/^21–40 of/)).toBeVisible();
  await expect(results(page).locator("[data-row-link]")).not.toHaveText(firstPage);

  await page.goBack();
  await expect(results(page).locator("[data-row-link]")).toHaveText(firstPage);
});

test("a hit shows the display name that it was found by", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?q=线上订单明细");
  const hit = results(page).filter({ hasText: "线上订单明细" }).first();
  await hit.locator("[data-row-link]").click();
  await expect(title(page)).toHaveText("dwd_trade_order_line");
  await expect(page.getByRole("main").getByText("线上订单明细")).toBeVisible();
});

test("no match offers a way back", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?q=zzqqxxjj");
  await expect(page.getByText("Nothing matches “zzqqxxjj”")).toBeVisible();
  await page.getByRole("button", { name: "Show everything" }).click();
  await expect(results(page)).toHaveCount(20);
  await expect(searchBox(page)).toHaveValue("");
});

test("Ctrl+K, arrows and Enter reach a table from any page", async ({ page, demoServer }) => {
  const table = await findBusyTable(demoServer);
  await openSignedIn(page, demoServer, "/no-such-page");
  await expect(title(page)).toHaveText("There is no such page");
  await page.keyboard.press("Control+k");
  await page.keyboard.type(table.name);
  await page.keyboard.press("Enter");
  await expect(results(page).first()).toContainText(table.name);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText(table.name);
});

test("a failed search can be tried again", async ({ page, demoServer, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await openSignedIn(page, demoServer, "/");
  await expect(results(page)).toHaveCount(20);
  await page.route("**/graphql", (route) => route.abort(), { times: 1 });
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByRole("alert")).toContainText("The server did not answer");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(results(page)).toHaveCount(20);
});
