import { expect, type Page } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { results } from "../support/locators";

const editor = (page: Page) => page.getByRole("textbox", { name: "Query" });

const address = (text: string) => `/search/query?${new URLSearchParams({ text })}`;

test("a query is completed from the types, run, saved and opened again", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/search");
  await page.getByRole("link", { name: "Query editor" }).click();
  await editor(page).pressSequentially("hive_tab");
  await page.getByRole("option", { name: /^hive_table ?\d/ }).click();
  await editor(page).pressSequentially(" where db.na");
  await page.getByRole("option", { name: /^name ?string/ }).click();
  await editor(page).pressSequentially(" = 'dwd' select name, db as place");
  await page.keyboard.press("Control+Enter");

  await expect(page.getByRole("columnheader")).toHaveText(["name", "place"]);
  const row = page.getByRole("row", { name: "dwd_trade_order_line" });
  await expect(row.getByRole("link", { name: "dwd" })).toBeVisible();

  await page.getByRole("button", { name: "Save this search" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Detail tables");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "Detail tables" })).toBeVisible();
  await page.goto(`${demoServer.url}/search`);
  await page.getByRole("link", { name: "Detail tables" }).click();
  await expect(editor(page)).toHaveText(
    "hive_table where db.name = 'dwd' select name, db as place",
  );
  await expect(row).toBeVisible();
});

test("a mistake is underlined, and mended in one click", async ({ page, demoServer }) => {
  const wrong = "hive_table where description != '订单🍵' and nme = 'dwd_trade_payment'";
  await openSignedIn(page, demoServer, address(wrong));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nme");
  await page.getByRole("button", { name: "Use “name”" }).click();
  await expect(results(page)).toHaveText([/dwd_trade_payment/]);
  await expect(editor(page)).toHaveText(wrong.replace("nme", "name"));

  await page.goBack();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nme");
});

test("every example finds something", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/search/query");
  const examples = page.getByRole("region", { name: "Examples", exact: true }).locator("code");
  await expect(examples).toHaveCount(5);
  for (const text of await examples.allTextContents()) {
    await page.goto(demoServer.url + address(text));
    await expect(page.getByRole("heading", { name: /^[\d,]+ results?$/ })).toBeVisible();
  }
});
