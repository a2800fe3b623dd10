import { mkdir, rm, writeFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { expectNoViolationsInEitherTheme } from "../support/accessibility";
import { openSignedIn } from "../support/fixtures";
import { node } from "../support/graph";
import { button, details, fact, title } from "../support/locators";
import {
  chooseScripts,
  commitImport,
  findId,
  importScripts,
  SCRIPTS,
  test,
} from "../support/scripts";

const editor = (page: Page) => page.getByRole("textbox", { name: "SQL script" });

async function chooseFolder(page: Page, folder: string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder of scripts, or a dbt project").click();
  await (await chooser).setFiles(folder);
}

test.describe.configure({ timeout: 90_000 });

test("the example is drawn, and a chosen column lights its path and lines", async ({
  page,
  emptyServer,
}) => {
  await openSignedIn(page, emptyServer, "/import");
  await page.getByRole("link", { name: "Paste SQL" }).click();
  await button(page, "Try an example").click();
  await node(page, "store_revenue.revenue").click();
  await page.reload();
  await expect(node(page, "exchange_rate.rate")).toHaveAttribute("data-lit");
  await expect(node(page, "orders.store_id")).not.toHaveAttribute("data-lit");
  await expect(page.locator(".cm-line[data-lit]")).toContainText([
    "amount_usd",
    "is_refund",
    "sum(CASE",
  ]);
  await expect(page.locator("[data-wire][data-indirect]")).toHaveCount(1);
  await expect(fact(page, "Influenced by")).toHaveText("paid_order.is_refund");
  await expectNoViolationsInEitherTheme(page);

  await page.getByRole("banner").getByRole("link", { name: "SQL" }).click();
  await expect(button(page, "Try an example")).toBeVisible();
  await page.goBack();
  await expect(editor(page)).toContainText("paid_order");
});

test("a mistake is marked at its line, and the last graph stays", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/sql");
  await editor(page).fill("create view v as select a from t");
  await expect(node(page, "v.a")).toBeVisible();
  await editor(page).fill("-- takings\nselct 1");
  await expect(page.getByRole("list", { name: "Not understood" })).toContainText("Line 2");
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("selct");
  await expect(page.getByText("the last graph")).toBeVisible();
  await expect(node(page, "v.a")).toBeVisible();
  await expectNoViolationsInEitherTheme(page);
});

test("a script too long for the address outlives a reload", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/sql");
  await editor(page).fill(`create view v as select a from t -- ${"x".repeat(7000)}`);
  await expect(page.getByText("too long for a link")).toBeVisible();
  await page.reload();
  await expect(node(page, "v.a")).toBeVisible();
});

test("a pasted script is saved, and a change to it shows what breaks", async ({
  page,
  catalog,
}) => {
  await openSignedIn(page, catalog, "/sql");
  await editor(page).fill(Object.values(SCRIPTS).join("\n"));
  await button(page, "Save to the catalog").click();
  await page.getByRole("dialog").getByLabel("File name").fill("shop");
  await button(page, "Preview").click();
  await expect(page.getByRole("heading", { name: "shop.sql" })).toBeVisible();
  await commitImport(page);
  await button(page, "Done").click();
  await details(page).getByRole("link", { name: "takings" }).click();
  await expect(title(page)).toHaveText("takings");

  await page.goto(`${catalog.url}/sql?tab=impact`);
  await editor(page).fill("ALTER TABLE orders DROP COLUMN amount");
  await expect(page.getByRole("table", { name: "What it changes" })).toContainText("Dropped");
  await expect(page.getByRole("row", { name: "takings.revenue" })).toContainText("Breaks");
  await expectNoViolationsInEitherTheme(page);
});

test("what is not understood is listed, and the rest is imported as asked", async ({
  page,
  catalog,
}) => {
  await openSignedIn(page, catalog, "/import");
  await chooseScripts(page, { ...SCRIPTS, "odd.hql": "\nselct 1;" });
  await expect(page.getByRole("table", { name: "Not understood" })).toContainText("odd.hql:2");
  await page.getByLabel("Dialect").selectOption("Trino");
  await page.getByLabel("System").fill("lake");
  await button(page, "Read again").click();
  await expect(page.getByText("Read as Trino, into the system lake.")).toBeVisible();
  await expectNoViolationsInEitherTheme(page);
  await commitImport(page);
});

test("a folder's scripts keep their paths", async ({ page, catalog }, { outputDir }) => {
  await mkdir(`${outputDir}/etl/ods`, { recursive: true });
  await writeFile(`${outputDir}/etl/ods/odd.sql`, "create table t (a int);\nselct 1;");
  await writeFile(`${outputDir}/etl/notes.md`, "Not SQL");
  await openSignedIn(page, catalog, "/import");
  await chooseFolder(page, `${outputDir}/etl`);
  await expect(page.getByRole("row", { name: "selct" })).toContainText("etl/ods/odd.sql:2");
});

test("a script that has left its folder is pruned on request", async ({ page, catalog }, {
  outputDir,
}) => {
  await mkdir(`${outputDir}/etl`, { recursive: true });
  for (const name of ["a", "b"])
    await writeFile(`${outputDir}/etl/${name}.sql`, `create table ${name} (id int);`);
  await openSignedIn(page, catalog, "/import");
  await chooseFolder(page, `${outputDir}/etl`);
  await commitImport(page);

  await rm(`${outputDir}/etl/b.sql`);
  await button(page, "Choose another file").click();
  await chooseFolder(page, `${outputDir}/etl`);
  await page.getByRole("checkbox", { name: "no longer has" }).click();
  await expect(fact(page, "Removed")).toBeVisible();
});

test("a foreign key reads as words", async ({ page, catalog }) => {
  await openSignedIn(page, catalog, "/");
  await importScripts(page, catalog, {
    "keys.sql": "create table a (id int primary key); create table b (a_id int references a (id));",
  });
  await page.goto(`${catalog.url}/asset/${await findId(catalog, "TABLE", "b")}?tab=attributes`);
  await expect(fact(page, "Foreign keys")).toContainText("a_id →");
});
