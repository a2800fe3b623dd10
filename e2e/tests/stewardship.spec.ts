import { mkdir, utimes, writeFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { pick, undo } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, dialog, fact, field, link, tab, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import type { Server } from "../support/server";
import { idOf, openAsset, test } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

const DAY_MS = 86_400_000;

const report = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Reports" }).getByRole("link", { name });

const rows = (page: Page, table: string) =>
  page.getByRole("table", { name: table }).locator("tbody tr");

async function addColumn(server: Server, table: string, name: string) {
  await mutate(
    server,
    `entitiesUpsert(entities: [{
      type: "generic_column"
      attributes: { qualifiedName: "${table}.${name}", name: "${name}" }
      links: [{ name: "parent", to: [{ qualifiedName: "${table}" }] }]
    }])`,
  );
}

/** Crawls a folder of two files, one of which was last written 200 days ago. */
async function crawlLake(page: Page, server: Server) {
  const folder = test.info().outputPath("lake");
  const longAgo = new Date(Date.now() - 200 * DAY_MS);
  await mkdir(folder);
  await writeFile(`${folder}/orders.csv`, "id,amount\n1,20\n");
  await writeFile(`${folder}/coupons.csv`, "code,value\nTEA,5\n");
  await utimes(`${folder}/coupons.csv`, longAgo, longAgo);
  const { source } = await mutate<{ source: { id: string } }>(
    server,
    `sourceCreate(name: "lake", source: { address: "file://${folder}" })`,
    "source { id }",
  );
  await openSignedIn(page, server, `/sources/${source.id}`);
  await button(page, "Run now").click();
  await expect(fact(page, "Files and file sets")).toHaveText("2");
}

async function addViewer(server: Server) {
  await mutate(
    server,
    `userCreate(name: "viewer", password: "${server.password}", roles: ["viewer"])`,
  );
  return { url: server.url, user: "viewer", password: server.password };
}

test("a system's retention policy passes down, and reports list what needs attention", async ({
  page,
  shop,
}) => {
  await crawlLake(page, shop);
  const { sources } = await shop.graphql<{ sources: { system: { id: string } }[] }>(
    "{ sources { system { id } } }",
  );
  await page.goto(`${shop.url}/asset/${sources[0]?.system.id}`);
  await button(page, "Set the retention policy").click();
  const policy = dialog(page, "Set the retention policy");
  await expect(policy).toContainText("never deletes data");
  await field(page, "Days to keep it").fill("30");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Retention")).toHaveText("30 days from the last write");

  await link(page, "Stewardship").click();
  await expect(report(page, "Expired")).toHaveText("Expired 1");
  await expect(rows(page, "Expired")).toHaveText([/coupons.*30 days.*Nobody yet/]);

  await report(page, "Stale").click();
  await pick(page, "System, database or schema", "lake");
  await expect(rows(page, "Stale")).toHaveText([/coupons/]);
  await page.getByLabel("Days").fill("365");
  await expect(report(page, "Stale")).toHaveText("Stale 0");
  await page.reload();
  await expect(page.getByText("over 365 days old")).toBeVisible();
  await expect(button(page, "Remove lake")).toBeVisible();

  await report(page, "Expired").click();
  await page.getByRole("link", { name: "coupons" }).click();
  await expect(fact(page, "Retention")).toContainText(/from lake.*Expired on/);
  await expect(fact(page, "Last written")).toContainText("months ago");
  await button(page, "Set the retention policy").click();
  await field(page, "Days to keep it").fill("3650");
  await button(policy, "Save").click();
  await expect(fact(page, "Retention")).toContainText("Expires on");
  await button(page, "Set the retention policy").click();
  await button(policy, "Remove the policy").click();
  await expect(fact(page, "Retention")).toContainText("from lake");
  await undo(page, "Removed the retention policy");
  await expect(fact(page, "Retention")).toContainText("3,650 days");
});

test("the reports open on the first that has something in it", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/stewardship");
  await expect(report(page, "Expired")).toHaveText("Expired 0");
  await expect(report(page, "No description")).toHaveAttribute("aria-current", "page");
  await expect(rows(page, "No description").first()).toBeVisible();
});

test("suggested tags are dismissed and accepted, by rules that can be changed", async ({
  page,
  shop,
}) => {
  await addColumn(shop, "shop.contacts", "phone");
  await addColumn(shop, "shop.contacts", "salary");
  await openSignedIn(page, shop, "/stewardship/suggestions");
  const suggestions = rows(page, "Suggested tags");
  await expect(suggestions).toHaveCount(3);
  await page.getByLabel("Select PII_Phone for contacts.phone").check();
  await button(page, "Dismiss").click();
  await expect(suggestions).toHaveCount(2);
  await undo(page, "Dismissed 1 suggestion");
  await expect(suggestions).toHaveCount(3);

  await page.getByRole("combobox", { name: "Tag" }).selectOption("PII_Email");
  await expect(suggestions).toHaveText([/email.*name or description fits/, /email/]);
  await page.getByLabel("Select PII_Email for customers.email").check();
  await button(page, "Accept").click();
  await expect(dialog(page, "downstream too?")).toContainText("2 gain the tag PII_Email");
  await button(page, "Cancel").click();
  await page.getByLabel("Select all shown").check();
  await button(page, "Accept").click();
  await expect(page.getByText("No suggestion passes these filters")).toBeVisible();
  await undo(page, "Accepted 2 suggestions");
  await expect(suggestions).toHaveCount(2);

  await tab(page, "Tag rules").click();
  await button(page, "Add a rule").click();
  await page.keyboard.type("Pay");
  await page.keyboard.press("Tab");
  await page.keyboard.type("*salary*");
  await button(page, "Save the rules").click();
  await expect(toast(page, "Saved the tag rules")).toBeVisible();

  await openAsset(page, shop, "shop.contacts");
  await button(page, "Suggested tag: Pay").click();
  await expect(page.getByRole("dialog")).toContainText("fits “*salary*”");
  await button(page, "Accept").click();
  await expect(button(page, "Pay")).toBeVisible();
  await expect(button(page, "Suggested tag: Pay")).toBeHidden();

  await page.goto(`${shop.url}/stewardship/rules`);
  await button(page, "Back to the standard rules").click();
  await expect(field(page, "Tag to suggest")).toHaveCount(4);
  await undo(page, "Went back to the standard rules");
  await expect(field(page, "Tag to suggest").last()).toHaveValue("Pay");
});

test("a viewer follows a table, and is told of changes to it and upstream", async ({
  page,
  shop,
}) => {
  const viewer = await addViewer(shop);
  await openSignedIn(page, viewer, `/asset/${await idOf(shop, "shop.buyers")}`);
  await button(page, "Suggested tag: PII_Email").click();
  await expect(page.getByRole("dialog")).toContainText("An editor can accept");
  await page.keyboard.press("Escape");
  await button(page, "Follow").click();
  await expect(button(page, "Following")).toBeVisible();

  await addColumn(shop, "shop.customers", "birthday");
  await expect(link(page, "Notices: 1 new")).toBeVisible();
  await mutate(
    shop,
    `entitiesLifecycleSet(entities: [{ qualifiedName: "shop.buyers" }], lifecycle: {
      state: DEPRECATED, note: "Moving to the lake."
    })`,
  );
  await link(page, "Notices: 2 new").click();
  await expect(page.getByRole("list", { name: "Notices" }).getByRole("listitem")).toHaveText([
    /buyers was deprecated New.*Moving to the lake/,
    /customers changed its schema.*Upstream of what you follow: buyers.*Added.*birthday/,
  ]);
  await expectSoundPage(page);
  await button(page, "Mark all as seen").click();
  await expect(link(page, "Notices")).toBeVisible();
  await expect(page.getByText("New", { exact: true })).toHaveCount(0);
  await button(page, "Unfollow buyers").click();
  await expect(page.getByText("Nothing yet.")).toBeVisible();

  await link(page, "Stewardship").click();
  await tab(page, "Suggested tags").click();
  await expect(rows(page, "Suggested tags")).toHaveCount(2);
  await expect(button(page, "Accept")).toBeHidden();
  await expect(tab(page, "Tag rules")).toBeHidden();
  await button(page, "Language: EN").click();
  await page.getByText("简体中文").click();
  await expect(title(page)).toHaveText("数据治理");
  await expect(page.getByText("共 2 条推荐")).toBeVisible();
});
