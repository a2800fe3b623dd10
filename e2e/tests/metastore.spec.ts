import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { openSignedIn, test } from "../support/fixtures";
import { button, columnRow, fact, field, link, tab, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { Server } from "../support/server";
import { expectSoundPage } from "../support/soundPage";

const DAY = `[{ name: "day", dataType: "string" }]`;
const SERVED = "Engines use this through the Hive Metastore.";

let server: Server;
let paths: Record<"orders" | "refunds" | "shops", string>;

/** Makes a table, and returns the path of its page. */
async function createTable(name: string, partitionKeys: string, parameters: string) {
  const { table } = await mutate<{ table: { entity: { id: string } } }>(
    server,
    `hiveTableCreate(definition: {
      database: "sales", name: "${name}", partitionKeys: ${partitionKeys}, parameters: ${parameters},
      storage: { columns: [{ name: "id", dataType: "bigint" }, { name: "city", dataType: "string" }] }
    })`,
    "table { entity { id } }",
  );
  return `/asset/${table.entity.id}`;
}

test.beforeAll(async () => {
  server = await Server.start();
  await mutate(server, `hiveDatabaseCreate(database: { name: "sales" })`);
  paths = {
    orders: await createTable("orders", DAY, `{ numRows: "5000000000", totalSize: "1610612736" }`),
    refunds: await createTable("refunds", DAY, `{ numRows: "-1" }`),
    shops: await createTable("shops", "[]", "{}"),
  };
  // From 1 January to 3 March. Only the first is counted.
  const partitions = Array.from({ length: 62 }, (_, index) => {
    const day = new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);
    const parameters = index ? `{ numRows: "-1" }` : `{ numRows: "1200", totalSize: "1536" }`;
    return `{ values: ["${day}"], parameters: ${parameters} }`;
  });
  await mutate(
    server,
    `hivePartitionsAdd(table: { database: "sales", name: "orders" }, partitions: [${partitions}])`,
  );
});

test.afterAll(() => server.stop());

const rows = (page: Page) => page.getByRole("table", { name: "Partitions" }).locator("tbody tr");

async function filterBy(page: Page, text: string) {
  await field(page, "Filter partitions").fill(text);
  await page.keyboard.press("Enter");
}

test("a served table shows its size, and its partitions page by page", async ({ page }) => {
  await openSignedIn(page, server, paths.orders);
  await expect(page.getByText(SERVED)).toBeVisible();
  await expect(fact(page, "Rows")).toHaveText("5,000,000,000");
  await expect(fact(page, "Size")).toHaveText("1.5 GiB");

  await tab(page, "Partitions").click();
  await expect(page.getByText("62 partitions")).toBeVisible();
  await expect(rows(page)).toHaveCount(50);
  const cells = (row: number) => rows(page).nth(row).locator("th, td");
  await expect(cells(0)).toHaveText([
    "day=2026-01-01",
    "1,200",
    "1.5 KiB",
    /\d/,
    /sales\.db\/orders\/day=2026-01-01$/,
  ]);
  await expect(cells(1)).toHaveText(["day=2026-01-02", "–", /./, /./, /./]);
  await button(page, "Show more").click();
  await expect(rows(page)).toHaveCount(62);
  await expectSoundPage(page);
});

test("the filter is kept in the address, and says what is wrong with it", async ({ page }) => {
  await openSignedIn(page, server, `${paths.orders}?tab=partitions`);
  await filterBy(page, 'day >= "2026-03-01"');
  await expect(rows(page)).toHaveCount(3);
  await page.reload();
  await expect(field(page, "Filter partitions")).toHaveValue('day >= "2026-03-01"');
  await expect(page.getByText("3 partitions match")).toBeVisible();

  await filterBy(page, "hour = 8");
  await expect(page.getByRole("alert")).toHaveText(/^hour is not a partition key/);
  await expect(field(page, "Filter partitions")).toHaveAttribute("aria-invalid", "true");
  await expect(rows(page)).toHaveCount(0);
  await expectNoViolations(page);

  await filterBy(page, 'day > "2030"');
  await expect(page.locator("[data-tone=filtered]")).toContainText("No partition matches");
  await button(page, "Clear the filters").click();
  await expect(rows(page)).toHaveCount(50);
  await expect(field(page, "Filter partitions")).toBeEmpty();
});

test("leaves out what is not there, not known, or not of the present", async ({ page }) => {
  await openSignedIn(page, server, `${paths.refunds}?tab=partitions`);
  await expect(page.locator("[data-tone=empty]")).toContainText("No partitions yet");
  await expect(fact(page, "Partitioned by")).toHaveText("day");
  await expect(fact(page, "Rows")).toBeHidden();

  await page.goto(`${server.url}${paths.shops}?tab=partitions`);
  await expect(page.getByText(SERVED)).toBeVisible();
  await expect(columnRow(page, "city")).toBeVisible();
  await expect(tab(page, "Partitions")).toBeHidden();

  await page.goto(`${server.url}${paths.orders}?tab=partitions&asOf=${new Date().toISOString()}`);
  await expect(columnRow(page, "city")).toBeVisible();
  await expect(tab(page, "Partitions")).toBeHidden();
  await expect(page.getByText(SERVED)).toBeHidden();
  await link(page, "Back to now").click();
  await expect(rows(page)).toHaveCount(50);
});

test("an engine's statistics show only the figures that it gave", async ({ page }) => {
  await mutate(
    server,
    `hiveStatisticsSet(table: { database: "sales", name: "shops" }, columns: [
      { column: "id", minimum: "1", maximum: "40" }, { column: "city", distinctCount: 7 }
    ])`,
  );
  await openSignedIn(page, server, paths.shops);
  await expect(columnRow(page, "id")).toContainText("1 – 40");
  await expect(columnRow(page, "id")).not.toContainText(/null|distinct/);
  await expect(columnRow(page, "city")).toContainText("7 distinct");
  await expect(page.getByText(/^Statistics taken /)).toBeVisible();

  await link(page, "city").click();
  await expect(title(page)).toHaveText("city");
  await expect(fact(page, "Distinct")).toHaveText("7");
  await expect(fact(page, "Null")).toBeHidden();
});
