import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { expect, type Page } from "@playwright/test";
import { chooseAction } from "../support/actions";
import { test as base, openSignedIn } from "../support/fixtures";
import { button, columnRow, dialog, fact, field, link, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import { Database } from "../support/postgres";
import { Server } from "../support/server";
import { expectSoundPage } from "../support/soundPage";

const test = base.extend<{ server: Server; database: Database }>({
  server: async ({ page }, use) => {
    const server = await Server.start();
    await use(server);
    // Or it would log that it cannot reach the server.
    await page.close();
    await server.stop();
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  database: async ({}, use) => {
    const database = await Database.create();
    await database.run(`
      CREATE SCHEMA sales;
      CREATE SCHEMA staging;
      CREATE SCHEMA payroll;
      GRANT USAGE ON SCHEMA sales, staging TO ${database.name};
      CREATE TABLE sales.customers (id int PRIMARY KEY, email text);
      CREATE TABLE sales.orders (id int PRIMARY KEY, amount int, note text);
      CREATE VIEW sales.mailing AS SELECT email FROM sales.customers;
      CREATE TABLE staging.raw_orders (line text);
      CREATE TABLE payroll.salaries (amount int);
    `);
    await use(database);
    await database.drop();
  },
});

test.use({ timezoneId: "Asia/Shanghai" });
test.describe.configure({ timeout: 120_000 });

const lastRun = (page: Page) => page.getByRole("region", { name: "Last run" });

async function expectRuns(page: Page, count: number, lastState: string) {
  const history = page.getByRole("table", { name: "Run history" });
  await expect(history.getByRole("link")).toHaveCount(count);
  await expect(lastRun(page).getByRole("status").first()).toHaveText(lastState);
}

async function openNewSource(page: Page, server: Server, address: string) {
  const { source } = await mutate<{ source: { id: string } }>(
    server,
    `sourceCreate(name: "shop", source: { address: "${address}" })`,
    "source { id }",
  );
  await openSignedIn(page, server, `/sources/${source.id}`);
  await button(page, "Run now").click();
}

test("from an empty catalog to a crawled PostgreSQL database on the data map", async ({
  page,
  database,
  server,
}) => {
  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await openSignedIn(page, server, "/");
  await link(page, "Connect a database").click();
  await field(page, "Host").fill(database.host);
  await field(page, "Port").fill(database.port);
  await field(page, "Database").fill(database.name);
  await field(page, "User").fill(database.name);
  await field(page, "Password").fill("wrong");
  await button(page, "Test the connection").click();
  await expect(page.getByRole("alert")).toContainText("password");
  await expectSoundPage(page);

  await field(page, "Password").fill(database.password);
  await button(page, "Test the connection").click();
  await expect(page.getByText("The connection works")).toBeVisible();
  await expect(field(page, "payroll")).toBeDisabled();
  await expect(page.getByText("The user may not read it")).toBeVisible();
  await field(page, "staging").uncheck();
  await field(page, "Name").fill("shop");
  await field(page, "Runs").selectOption("Every week");
  await field(page, "Day").selectOption("Sunday");
  await field(page, "At").fill("03:30");
  await expectSoundPage(page);
  await button(page, "Save and run").click();

  await expectRuns(page, 1, "Done");
  await expect(fact(page, "Tables and views")).toHaveText("3");
  await expect(fact(page, "Schedule")).toHaveText("Every Sunday at 03:30 (Asia/Shanghai)");
  await expectSoundPage(page);
  await link(page, "Show on the data map").click();
  await expect(page.locator("[data-key]").filter({ hasText: "orders" }).first()).toBeVisible();

  const stored = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, history.state]),
  );
  expect(stored + addresses.join()).not.toContain(database.password.slice(-12));

  await link(page, "Import").click();
  await link(page, "Data sources").click();
  await expect(page.getByRole("row", { name: "shop" })).toContainText(/Done.*3:30/);
  await expectSoundPage(page);
});

test("a pasted address fills the form, and an edit keeps the password", async ({
  page,
  database,
  server,
}) => {
  await openSignedIn(page, server, "/sources");
  await link(page, "Connect a source").click();
  await field(page, "Paste an address").fill(database.address);
  await page.keyboard.press("Enter");
  await expect(field(page, "Paste an address")).toBeEmpty();
  await button(page, "Test the connection").click();
  await button(page, "Save and run").click();
  await expect(fact(page, "Tables and views")).toHaveText("4");

  await link(page, "Edit").click();
  await button(page, "Test the connection").click();
  await field(page, "sales").uncheck();
  await field(page, "Runs").selectOption("By a cron expression");
  await field(page, "Cron expression").fill("often");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("gives no time");
  await expectSoundPage(page);
  await field(page, "Cron expression").fill("0 0 29 2 *");
  await button(page, "Save").click();
  await expect(fact(page, "Schemas")).toHaveText("public, staging");
  await button(page, "Run now").click();
  await expectRuns(page, 2, "Done");
  await expect(fact(page, "Tables and views")).toHaveText("1");
});

test("runs link their schema changes, name what failed and ask before deleting much", async ({
  page,
  database,
  server,
}) => {
  await openNewSource(page, server, database.address);
  await expectRuns(page, 1, "Done");
  await database.run(`
    ALTER TABLE sales.orders ALTER amount TYPE bigint;
    REVOKE USAGE ON SCHEMA staging FROM ${database.name};
  `);
  await button(page, "Run now").click();
  await expectRuns(page, 2, "Partly failed");
  await expect(lastRun(page).getByRole("listitem").filter({ hasText: "staging:" })).toBeVisible();
  await expect(page.getByRole("row", { name: "orders.amount" })).toContainText("integer → bigint");
  await expectSoundPage(page);

  await database.run(`
    GRANT USAGE ON SCHEMA staging TO ${database.name};
    DROP TABLE sales.orders, sales.customers, staging.raw_orders CASCADE;
  `);
  await button(page, "Run now").click();
  await expectRuns(page, 3, "Needs confirming");
  await expectSoundPage(page);
  await button(page, "Run and allow deletes").click();
  await button(dialog(page, "Delete what shop no longer has?"), "Run and allow deletes").click();
  await expectRuns(page, 4, "Done");
  await expect(page.getByRole("row", { name: "sales.customers" })).toContainText("Removed");

  await page.getByRole("row", { name: "Partly failed" }).getByRole("link").click();
  await page.reload();
  await page.getByRole("link", { name: "orders.amount" }).click();
  await expect(title(page)).toHaveText("amount");
});

test("an editor compares a table with its source, and refreshes it", async ({
  page,
  database,
  server,
}) => {
  await openNewSource(page, server, database.address);
  await expectRuns(page, 1, "Done");
  await mutate(
    server,
    `userCreate(name: "editor", password: "${server.password}", roles: ["editor"])`,
  );
  const editor = { url: server.url, user: "editor", password: server.password };
  await openSignedIn(page, editor, "/sources");
  await expect(title(page)).toHaveText("Not allowed for your role");

  await page.goto(`${server.url}/search?q=mailing&role=TABLE`);
  await page.goto(
    server.url + (await page.locator("[data-row-link]").first().getAttribute("href")),
  );
  await expect(page.getByText("View in sales")).toBeVisible();
  await database.run(
    "CREATE OR REPLACE VIEW sales.mailing AS SELECT email, id FROM sales.customers",
  );
  await chooseAction(page, "Compare with the source");
  const comparison = dialog(page, "Compare with the source");
  await expect(comparison.getByRole("row", { name: "mailing.id" })).toContainText("Added");
  await expectSoundPage(page);
  await button(comparison, "Refresh this table").click();
  await expect(columnRow(page, "id")).toBeVisible();

  await chooseAction(page, "Compare with the source");
  await expect(comparison).toContainText("are the same");
  await button(comparison, "Cancel").click();
  await database.run("DROP VIEW sales.mailing");
  await chooseAction(page, "Compare with the source");
  await button(comparison, "Mark it as deleted").click();
  await expect(page.getByText("Deleted", { exact: true }).first()).toBeVisible();
});

test("a SQLite file needs only its path", async ({ page, server }) => {
  const path = test.info().outputPath("notes.db");
  await openSignedIn(page, server, "/sources/new");
  await field(page, "Kind").selectOption("SQLite");
  await field(page, "Path of the file on the server").fill(path);
  await button(page, "Test the connection").click();
  await expect(page.getByRole("alert")).toContainText("no such file");
  // An empty file is a database without tables.
  await writeFile(path, "");
  await button(page, "Test the connection").click();
  await button(page, "Save and run").click();
  await expectRuns(page, 1, "Done");
  await expect(title(page)).toHaveText("notes");
});

test("a folder of CSV files is profiled, and their values suggest a tag", async ({
  page,
  server,
}) => {
  const folder = test.info().outputPath("销售 #1");
  const lines = Array.from({ length: 40 }, (_, row) =>
    [row + 1, `buyer${row}@example.com`, row % 4 === 0 ? "" : "tea"].join(),
  );
  await mkdir(folder);
  await writeFile(`${folder}/buyers.csv`, ["id,contact,taste", ...lines].join("\n"));
  await openSignedIn(page, server, "/sources/new");
  await field(page, "Kind").selectOption("Folder on the server");
  await field(page, "Path of the folder").fill(folder);
  await button(page, "Test the connection").click();
  await page.getByRole("switch", { name: "Profile columns" }).check();
  await field(page, "Name").fill("lake");
  await button(page, "Save and run").click();
  await expectRuns(page, 1, "Done");
  await expect(fact(page, "Files and file sets")).toHaveText("1");
  await expect(fact(page, "Profiling")).toContainText("On");

  await page.goto(`${server.url}/search?q=buyers&role=FILE`);
  await page.goto(
    server.url + (await page.locator("[data-row-link]").first().getAttribute("href")),
  );
  await expect(columnRow(page, "id")).toContainText("0% null 40 distinct 1 – 40");
  await expect(columnRow(page, "taste")).toContainText("25% null 1 distinct");
  await expect(page.getByText("Statistics of 40 rows")).toBeVisible();
  await expectSoundPage(page);

  await writeFile(`${folder}/buyers.csv`, "id,contact,taste,city\n1,a@example.com,tea,Hangzhou");
  await chooseAction(page, "Compare with the source");
  const comparison = dialog(page, "Compare with the source");
  await expect(comparison.getByRole("row", { name: "city" })).toContainText("Added");
  await expect(button(comparison, "Refresh this file")).toBeEnabled();
  await button(comparison, "Cancel").click();

  await link(page, "contact").click();
  await expect(fact(page, "Look like")).toHaveText("Email addresses");
  await expect(fact(page, "Range")).toBeHidden();
  await button(page, "Suggested tag: PII_Email").click();
  await expect(page.getByRole("dialog")).toContainText("values look like email addresses");
  await button(page, "Accept").click();
  await expect(fact(page, "Tags")).toContainText("PII_Email");
});

test("a run that hangs is cancelled, and its source deleted", async ({ page, server }) => {
  const silent = createServer((socket) => socket.on("error", () => {}).resume());
  await once(silent.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = silent.address() as AddressInfo;
  await openNewSource(page, server, `postgres://reader@127.0.0.1:${port}/shop`);
  await button(page, "Cancel the run").click();
  await expect(lastRun(page).getByRole("status")).toHaveText("Cancelled");
  silent.close();

  const address = page.url();
  await button(page, "Delete").click();
  await button(dialog(page, "Delete the source shop?"), "Delete").click();
  await expect(toast(page, "Deleted the source shop")).toBeVisible();
  await expect(page.getByText("No source is connected")).toBeVisible();
  await page.goto(address);
  await expect(title(page)).toHaveText("There is no such source");

  await button(page, "Language: EN").click();
  await page.getByText("简体中文").click();
  await expect(title(page)).toHaveText("没有这个数据源");
});
