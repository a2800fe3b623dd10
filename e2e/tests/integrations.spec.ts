import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, type Page } from "@playwright/test";
import { test as base, openSignedIn } from "../support/fixtures";
import { loadGovernedShop } from "../support/governed";
import { button, dialog, field, link, tab, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import { Server } from "../support/server";
import { idOf, openAsset } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

const test = base.extend<{ server: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = await Server.start("--webhook-hosts", "127.0.0.1");
    await use(server);
    await server.stop();
  },
  // The page goes first, or it would report the loss of its server.
  page: async ({ server: _, page }, use) => {
    await use(page);
    await page.goto("about:blank");
  },
});

const TABLE = "shop.customers";

const rows = (page: Page, name: string) => page.getByRole("list", { name }).getByRole("listitem");

async function post(server: Server, route: string, body: unknown) {
  const response = await fetch(`${server.url}/api/atlas/v2/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: server.authorization },
    body: JSON.stringify(body),
  });
  expect(response.ok, await response.text()).toBe(true);
}

function sendHook(server: Server, typeName: string, name: string, description = "") {
  const entities = [{ typeName, attributes: { qualifiedName: name, name, description } }];
  return post(server, "notification/topic/ATLAS_HOOK", [
    { type: "ENTITY_CREATE_V2", user: "hive", entities: { entities } },
  ]);
}

async function downloadBy(page: Page, label: string) {
  const download = page.waitForEvent("download");
  await button(page.getByRole("dialog"), label).click();
  return readFile(await (await download).path(), "latin1");
}

test("dead letters are read, retried and discarded", async ({ page, server }) => {
  await sendHook(server, "ledger", "sales");
  await sendHook(server, "journal", "long", "x".repeat(2_000_000));
  await sendHook(server, "diary", "short");
  await openSignedIn(page, server, "/import");
  await link(page, "Hooks and webhooks").click();
  const letters = rows(page, "Dead letters");
  await expect(letters).toContainText(["ledger", "journal", "diary"]);
  await expectSoundPage(page);

  await button(letters.nth(1), "Show this message").click();
  await expect(dialog(page, "message")).toContainText("the first 20,000 of 2,000,");
  await expectSoundPage(page);
  expect(await downloadBy(page, "Download all of it")).toContain("x".repeat(2_000_000));
  await page.keyboard.press("Escape");
  await expect(button(letters.nth(1), "Show this message")).toBeFocused();

  await post(server, "types/typedefs", {
    entityDefs: [{ name: "ledger", superTypes: ["DataSet"] }],
  });
  await page.getByLabel("Select all shown").check();
  await button(page, "Retry").click();
  await expect(toast(page, "Applied 1 message")).toBeVisible();
  await expect(page.getByText("2 messages failed again")).toBeVisible();
  await expect(letters).toHaveCount(2);
  expect(await idOf(server, "sales")).toBeTruthy();

  await button(letters.first(), "Discard this message").click();
  await button(dialog(page, "Discard 1 message?"), "Discard").click();
  await expect(letters).toHaveCount(1);
  await button(letters, "Show this message").click();
  await expect(page.getByRole("textbox", { name: "message" })).toHaveValue(/"diary"/);
  await page.keyboard.press("Escape");
  await button(page.getByRole("main"), "Discard").click();
  await button(dialog(page, "Discard 1 message?"), "Discard").click();
  await expect(page.getByRole("main")).toContainText("--kafka-brokers");
});

test("a webhook is added, tells of its failure, and is deleted", async ({ page, server }) => {
  const receiver = createServer((_, response) => response.writeHead(503).end()).unref();
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/events`;
  await openSignedIn(page, server, "/integrations");
  await tab(page, "Webhooks").click();
  await button(page, "Add a webhook").click();
  await field(page, "URL").fill(url.replace("http", "ftp"));
  await page.keyboard.press("Enter");
  await expect(dialog(page, "Add a webhook").getByRole("alert")).toBeVisible();
  await field(page, "URL").fill(url);
  await page.getByLabel("Entity changed").uncheck();
  await expectSoundPage(page);
  await button(page, "Create").click();
  await expect(field(page, "Secret")).toHaveValue(/^whsec_/);
  await expect(field(page, "Secret")).toBeFocused();
  await expectSoundPage(page);
  await button(page, "Done").click();
  await expect(button(page, "Add a webhook")).toBeFocused();
  const webhooks = rows(page, "Webhooks");
  await expect(webhooks).toContainText(["Entity created, Tag added"]);

  await sendHook(server, "DataSet", "sales");
  await expect(webhooks).toContainText([/behind.*Last try.*503/]);
  await expectSoundPage(page);
  await button(page, `Delete the webhook ${url}`).click();
  await button(dialog(page, "Delete this webhook?"), "Delete").click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  receiver.close();

  await mutate(server, `userCreate(name: "ed", password: "${server.password}", roles: ["editor"])`);
  const editor = { url: server.url, user: "ed", password: server.password };
  await openSignedIn(page, editor, "/integrations/webhooks");
  await expect(page.getByRole("main")).toContainText("Only administrators");
});

test("the catalog, its changes and one asset are exported", async ({ page, server }) => {
  await loadGovernedShop(server);
  const { search } = await server.graphql<{ search: { nodes: { id: string }[] } }>(
    "{ search(filter: { roles: [JOB] }) { nodes { id } } }",
  );
  // A zip names its files in plain text.
  const [job, table] = [`${search.nodes[0]?.id}.json`, `${await idOf(server, TABLE)}.json`];
  await openSignedIn(page, server, "/import");
  await expect(title(page)).toHaveText("Import");
  await button(page, "Export").click();
  expect(await downloadBy(page, "Export")).toContain(job);

  await button(page, "Export").click();
  await page.getByLabel("Only what changed").check();
  await expect(button(page.getByRole("dialog"), "Export")).toBeDisabled();
  await field(page, "Changed since").fill("2999-01-01T00:00");
  await expectSoundPage(page);
  expect(await downloadBy(page, "Export")).not.toContain(table);

  await openAsset(page, server, TABLE);
  for (const hasLineage of [true, false]) {
    await button(page, "More actions").click();
    await page.getByRole("menuitem", { name: "Export as an archive" }).click();
    await page.getByLabel("Leave out lineage").setChecked(!hasLineage);
    const archive = await downloadBy(page, "Export");
    expect([archive.includes(table), archive.includes(job)]).toEqual([true, hasLineage]);
  }
});
