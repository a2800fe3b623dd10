import { expect, type Page } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { results, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { Server } from "../support/server";

const area = (page: Page, name: string | RegExp) =>
  page.getByRole("region", { name: "Data map" }).getByRole("button", { name });

const chosenRow = (page: Page) => page.getByRole("treeitem", { selected: true });

const choose = (page: Page, control: string, choice: string) =>
  page.getByRole("radiogroup", { name: control }).locator("label", { hasText: choice }).click();

test("from the map to a certified table and what a column means", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/");
  await area(page, /^Selling,/).click();
  await expect(chosenRow(page)).toContainText("Selling");
  await area(page, /^Online trade,/).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("Online trade");

  const table = area(page, "dwd_trade_order_line, Certified");
  await table.hover();
  await expect(page.getByRole("tooltip")).toContainText("Owned by Trade Analytics");
  await table.click();
  await expect(chosenRow(page)).toContainText("dwd_trade_order_line");
  await page.getByRole("link", { name: "Open its page" }).click();

  await expect(title(page)).toHaveText("dwd_trade_order_line");
  await expect(page.getByRole("row", { name: "revenue_cny" })).toContainText("after discounts");

  await page.getByRole("link", { name: "Gazetteer" }).click();
  for (const name of ["Recently viewed", "Most viewed this week"]) {
    await expect(page.getByRole("region", { name })).toContainText("dwd_trade_order_line");
  }
});

test("the keyboard walks the tree and the map, and Escape goes up", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/");
  const teahouses = page.getByRole("treeitem", { name: /^Teahouses,/ });
  await expect(teahouses).toHaveAttribute("aria-expanded", "true");
  await page.getByRole("treeitem", { name: /^Selling,/ }).focus();
  await page.keyboard.press("ArrowLeft");
  await expect(teahouses).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await expect(teahouses).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(teahouses).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("Teahouses");
  await page.keyboard.press("Escape");
  await expect(chosenRow(page)).toContainText("Selling");

  await area(page, /^Teahouses,/).focus();
  await page.keyboard.press("ArrowRight");
  await expect(area(page, /^Online trade,/)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(chosenRow(page)).toContainText("Online trade");
  await expect(page.locator("[data-key]:focus")).toHaveAttribute("aria-pressed", "false");
});

test("a selection outlasts another grouping, another colour and a reload", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/");
  await page.getByRole("textbox", { name: "Find on the map" }).fill("dim_member_customer");
  await page
    .getByRole("link", { name: /^dim_member_customer/ })
    .first()
    .click();
  const trail = page.getByRole("navigation", { name: "Breadcrumb" });
  await expect(trail).toContainText("Membership");

  await choose(page, "Group", "Layer");
  await expect(trail).toContainText("DIM");
  await choose(page, "Colour", "Sensitivity");
  await page.reload();
  const table = area(page, /^dim_member_customer,.* columns tagged$/);
  await expect(table).toHaveAttribute("aria-pressed", "true");

  await choose(page, "Colour", "Freshness");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("within 30 days");
});

test("the flow view says which layer feeds which", async ({ page, demoServer }) => {
  await openSignedIn(page, demoServer, "/?by=layer");
  await choose(page, "View", "Flow");
  await expect(page.getByRole("list", { name: "Flows" })).toContainText(/ODS feeds DWD: \d+ links/);
  const leftOf = async (name: RegExp) => (await area(page, name).boundingBox())?.x ?? Number.NaN;
  expect(await leftOf(/^ODS,/)).toBeLessThan(await leftOf(/^DWD,/));
  expect(await leftOf(/^DWD,/)).toBeLessThan(await leftOf(/^ADS,/));
});

test("a link to an area that is gone offers the whole map", async ({ page, demoServer }) => {
  for (const at of ["00000000-0000-4000-8000-000000000000", "mangled"]) {
    await openSignedIn(page, demoServer, `/?at=${at}`);
    await expect(page.getByText("Nothing lies in this area now")).toBeVisible();
    await page.getByText("Show the whole map").click();
    await expect(area(page, /^Selling,/)).toBeVisible();
  }
});

test("every area is named, one is opened on its tables, and the buttons zoom", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/");
  await expect(area(page, /^dim_store_teahouse, Certified/)).toContainText("teahouse");
  await expect(page.getByRole("treeitem", { name: /^store_site,/ })).toBeVisible();
  for (const width of [1440, 400]) {
    await page.setViewportSize({ width, height: 900 });
    for (const name of ["Selling", "Teahouses", "Traffic", "Accounts", "Reference"]) {
      await expect(area(page, new RegExp(`^${name},`))).toContainText(name);
    }
  }

  const trail = page.getByRole("navigation", { name: "Breadcrumb" });
  await area(page, "Zoom in to the largest area").click();
  await expect(trail).toContainText("Selling");
  await area(page, "Zoom out").click();
  await expect(trail).toBeHidden();
});

test("an empty catalog shows how to fill it, and then fills before one's eyes", async ({
  page,
}) => {
  const server = await Server.start();
  try {
    await openSignedIn(page, server, "/");
    await expect(page.getByText("The catalog is empty")).toBeVisible();
    await expect(page.getByRole("link", { name: "Import a file" })).toBeVisible();

    const entity = (type: string, name: string, links = "") =>
      `{ type: "generic_${type}", attributes: { name: "${name}", qualifiedName: "${name}" }, links: [${links}] }`;
    const link = (name: string, to: string) =>
      `{ name: "${name}", to: [{ qualifiedName: "${to}" }] }`;
    const tables = Array.from({ length: 340 }, (_, index) =>
      entity("table", `t${index}`, link("container", "depot")),
    );
    const holders = [
      entity("person", "admin"),
      entity("system", "yard"),
      entity("database", "depot", `${link("container", "yard")} ${link("owners", "admin")}`),
    ];
    await mutate(server, `entitiesUpsert(entities: [${[...holders, ...tables]}])`);

    await expect(page.getByRole("radio", { name: "System" })).toBeChecked();
    const offer = page.getByRole("link", { name: "Sort tables by rules on their names" });
    await expect(offer).toHaveAttribute("href", "/domains/rules");
    await expect(page.getByRole("region", { name: "My assets" }).getByRole("listitem")).toHaveCount(
      3,
    );

    await area(page, "depot, 0 of 340 assets documented").click();
    await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("depot");
    await expect(page.getByText("+40 more")).toBeVisible();
    await expect(area(page, /^t0,/)).toContainText("t0");
    await page.getByRole("treeitem", { name: "328 more" }).click();
    await page.keyboard.press("End");
    await page.getByRole("treeitem", { name: "40 more" }).click();
    await expect(page.getByRole("treeitem", { name: /^t300,/ })).toBeAttached();

    await page.getByRole("link", { name: "Search in here" }).click();
    await expect(page.getByText("340 results")).toBeVisible();
    await expect(results(page)).toHaveCount(20);
  } finally {
    await page.close();
    await server.stop();
  }
});
