import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import { results, searchBox, title } from "../support/locators";

test("an empty catalog says how to fill it", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/search");
  await expect(page.getByText("gazetteer import FILE.zip")).toBeVisible();
});

test("filters and pages survive a reload and the back button", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search");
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

test("a long page of hits draws only those in sight", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search");
  await page.getByLabel("Results on a page").selectOption("500");
  await page.waitForURL(/size=500/);
  await page.reload();
  await expect(page.getByText(/^1–500 of/)).toBeVisible();
  await expect(results(page).first()).toBeVisible();
  expect(await results(page).count()).toBeLessThan(50);

  await page.getByRole("button", { name: "Next" }).scrollIntoViewIfNeeded();
  await expect(results(page).last()).toHaveAttribute("data-index", "499");
  expect(await results(page).count()).toBeLessThan(50);
});

test("on a phone, the preview of a hit far down opens in sight", async ({ page, demoServer }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await openSignedIn(page, demoServer, "/search?role=TABLE");
  await results(page)
    .nth(15)
    .getByRole("button", { name: /^Preview/ })
    .click();
  await expect(page.getByRole("link", { name: "Open its page" })).toBeInViewport();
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
  await openSignedIn(page, demoServer, "/search");
  await expect(results(page)).toHaveCount(20);
  await page.waitForLoadState("networkidle");
  await page.route("**/graphql", (route) => route.abort(), { times: 1 });
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByRole("alert")).toContainText("The server did not answer");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(results(page)).toHaveCount(20);
});

test("suggestions are grouped by kind, and lead straight to a page", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/");
  await searchBox(page).pressSequentially("order_line");
  const suggestions = page.getByRole("listbox", { name: "Suggestions" });
  const first = suggestions.getByRole("group", { name: "Table" }).getByRole("option").first();
  await expect(first).toContainText("dwd_trade_order_line");
  await expect(suggestions.getByRole("group", { name: "Job" })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("dwd_trade_order_line");
  await expect(searchBox(page)).toHaveValue("");
});

test("the Enter that accepts pinyin does not search", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/");
  await searchBox(page).focus();
  const inputMethod = await page.context().newCDPSession(page);
  const half = { text: "dingdan", selectionStart: 7, selectionEnd: 7 };
  await inputMethod.send("Input.imeSetComposition", half);
  await searchBox(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await inputMethod.send("Input.insertText", { text: "订单" });
  await expect(page.getByRole("option", { name: "Search for “订单”" })).toBeVisible();
  await expect(page).toHaveURL(`${demoServer.url}/`);
});

test("a half-typed clause is completed, or mended", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?q=tag:PI");
  await page.getByRole("button", { name: "Search for “tag:PII”" }).click();
  await expect(results(page).first()).toContainText("PII");

  await searchBox(page).fill("type:table owner:trade");
  await page.getByRole("option", { name: "Trade Analytics" }).click();
  await expect(searchBox(page)).toHaveValue('type:table owner:"Trade Analytics" ');
  await expect(results(page).first()).toContainText(/Table in .* Owned by Trade Analytics/);
});

test("a facet's count is the number of hits that choosing it gives", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/search?role=TABLE");
  const owners = page.getByRole("group", { name: "Owner" });
  await owners.getByRole("button", { name: /more/ }).click();
  const team = owners.locator("label", { hasText: "Trade Analytics" });
  const count = await team.locator("small").textContent();
  await team.click();
  await expect(page.getByText(`${count} results`, { exact: true })).toBeVisible();

  await page.reload();
  await page.getByRole("button", { name: "Remove Owner Trade Analytics" }).click();
  await expect(page).toHaveURL(/search\?role=TABLE$/);
});

test("hits say why they match", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?q=revenue");
  await expect(results(page).first().locator("mark").first()).toHaveText(/revenue/i);
  await searchBox(page).fill("type:table column:email ");
  await expect(results(page).first()).toContainText(/Found by its columns.*email/);
  await searchBox(page).fill("reveneu");
  await expect(page.getByText("Nothing has exactly “reveneu”")).toBeVisible();
});

test("the preview follows the arrows, and leads to the map", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?role=TABLE&sort=name");
  await expect(results(page)).toHaveCount(20);
  const names = await results(page).locator("[data-row-link]").allTextContents();
  expect(names.slice(0, 5)).toEqual(names.slice(0, 5).toSorted());
  const [first = "", second = ""] = names;

  await page.getByRole("button", { name: `Preview ${first}`, exact: true }).click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("heading", { level: 2 })).toHaveText(first);
  await page.keyboard.press("ArrowDown");
  await expect(preview.getByRole("heading", { level: 2 })).toHaveText(second);

  await preview.getByRole("link", { name: "Show on the map" }).click();
  await expect(page.getByRole("treeitem", { selected: true })).toContainText(second);
});

test("the CSV holds the hits of all pages", async ({ page, demoServer }) => {
  const { search } = await demoServer.graphql<{ search: { nodes: { name: string }[] } }>(
    "{ search(filter: { roles: [TABLE] }, first: 1000) { nodes { name } } }",
  );
  await openSignedIn(page, demoServer, "/search?role=TABLE");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(search.nodes.filter(({ name }) => !csv.includes(name))).toEqual([]);
});

test("a search is saved, opened again, renamed and deleted", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search?q=order&role=TABLE&sort=-name");
  await page.getByRole("button", { name: "Save this search" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Order tables");
  await page.keyboard.press("Enter");
  const saved = page.getByRole("region", { name: "Saved searches", exact: true });
  await expect(saved.getByRole("link", { name: "Order tables" })).toBeVisible();

  await page.goto(`${demoServer.url}/search`);
  await saved.getByRole("link", { name: "Order tables" }).click();
  await expect(searchBox(page)).toHaveValue("order");
  await expect(page).toHaveURL(/role=TABLE.*sort=-name/);

  await saved.getByRole("button", { name: "Edit Order tables" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Orders");
  await page.getByRole("checkbox", { name: "Share it with everyone" }).check();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(saved.getByRole("link", { name: "Orders Shared by admin" })).toBeVisible();

  await saved.getByRole("button", { name: "Edit Orders" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  const question = page.getByRole("dialog", { name: "Delete the saved search Orders?" });
  await question.getByRole("button", { name: "Delete" }).click();
  await expect(saved.getByRole("link", { name: "Orders" })).toHaveCount(0);
});
