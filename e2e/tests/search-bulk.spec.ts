import { expect, type Page } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { loadGovernedShop } from "../support/governed";
import { button, dialog, results } from "../support/locators";
import { mutate } from "../support/mutate";
import { Server } from "../support/server";

const TABLE_COUNT = 25;

let server: Server;

test.beforeAll(async () => {
  server = await Server.start();
  await loadGovernedShop(server);
  const tables = Array.from(
    { length: TABLE_COUNT },
    (_, index) =>
      `{ type: "generic_table", attributes: { name: "parcel_${index}", qualifiedName: "p${index}" }
        links: [{ name: "container", to: [{ qualifiedName: "warehouse" }] }] }`,
  );
  await mutate(server, `entitiesUpsert(entities: [${tables}])`);
});

test.afterAll(() => server.stop());

async function count(text: string) {
  const { search } = await server.graphql<{ search: { totalCount: number } }>(
    "query ($text: String) { search(text: $text) { totalCount } }",
    { text },
  );
  return search.totalCount;
}

const press = (page: Page, name: string) => button(page, name).click();

test("a selection across pages is tagged, and untagged", async ({ page }) => {
  await openSignedIn(page, server, "/search?q=parcel");
  await results(page).first().getByRole("checkbox").check();
  await press(page, "Next");
  await expect(results(page)).toHaveCount(TABLE_COUNT - 20);
  await results(page).first().getByRole("checkbox").check();
  await expect(page.getByText("2 selected")).toBeVisible();

  await press(page, "Add a tag");
  await page.getByRole("option", { name: "PII" }).click();
  await press(page, "Add the tag");
  await expect(results(page).first()).toContainText("PII");
  expect(await count("parcel tag:PII")).toBe(2);

  await press(page, "Take off…");
  await page.getByRole("option", { name: "PII" }).click();
  await expect(dialog(page, "Remove the tag PII?")).toContainText("2 lose the tag");
  await press(page, "Remove the tag");
  await expect(results(page).first()).not.toContainText("PII");
  expect(await count("parcel tag:PII")).toBe(0);
});

test("a term on a page of hits can be undone", async ({ page }) => {
  await openSignedIn(page, server, "/search?q=parcel");
  await page.getByRole("checkbox", { name: "Select this page" }).check();
  await press(page, "Add a term");
  await page.getByRole("option", { name: "Reach" }).click();
  await expect(results(page).filter({ hasText: "Reach" })).toHaveCount(20);
  expect(await count("parcel term:Reach")).toBe(20);

  await press(page, "Undo");
  await expect(results(page).filter({ hasText: "Reach" })).toHaveCount(0);
});

test("all hits get an owner, after a question", async ({ page }) => {
  await openSignedIn(page, server, "/search?q=parcel");
  await results(page).first().getByRole("checkbox").check();
  await press(page, `Select all ${TABLE_COUNT}`);
  await press(page, "Add an owner");
  await page.getByRole("option", { name: "Analytics" }).click();
  const question = page.getByRole("dialog", { name: /Analytics/ });
  await expect(question).toBeVisible();
  expect(await count("parcel owner:Analytics")).toBe(0);

  await question.getByRole("button", { name: /^Add/ }).click();
  await expect(results(page).filter({ hasText: "Owned by Analytics" })).toHaveCount(20);
  expect(await count("parcel owner:Analytics")).toBe(TABLE_COUNT);
});

test("Undo gives each asset its tag back with its own settings", async ({ page }) => {
  await mutate(server, 'typesCreate(types: [{ name: "Kept", category: CLASSIFICATION }])');
  for (const [table, propagate] of [
    ["p1", true],
    ["p2", false],
  ]) {
    await mutate(
      server,
      `entitiesClassify(entities: [{ qualifiedName: "${table}" }], classifications: [{ type: "Kept", propagate: ${propagate} }])`,
    );
  }
  const holders = () =>
    server.graphql(`{ search(text: "tag:Kept", sort: { attribute: "name" }) {
      nodes { name classifications { typeName propagate } }
    } }`);
  const before = await holders();

  await openSignedIn(page, server, "/search?q=parcel");
  await results(page).first().getByRole("checkbox").check();
  await press(page, `Select all ${TABLE_COUNT}`);
  await press(page, "Take off…");
  await page.getByRole("option", { name: "Kept" }).click();
  await press(page, "Remove the tag");
  await expect.poll(() => count("tag:Kept")).toBe(0);
  await press(page, "Undo");
  await expect.poll(holders).toEqual(before);
});
