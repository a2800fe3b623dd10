import { expect, type Page } from "@playwright/test";
import { expectNoViolationsInEitherTheme } from "../support/accessibility";
import { openSignedIn } from "../support/fixtures";
import { clickWire } from "../support/graph";
import { button, details, fact, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { findId, importScripts, SCRIPTS, test } from "../support/scripts";
import { idOf } from "../support/shop";

const hop = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });

const said = (page: Page, name: string, label: string) =>
  hop(page, name).locator(fact(page, label));

test.describe.configure({ timeout: 90_000 });

test("an analyst goes from a metric, through each hop, to the last change of its SQL", async ({
  page,
  catalog,
}) => {
  await openSignedIn(page, catalog, "/");
  await importScripts(page, catalog, SCRIPTS);
  const changed = SCRIPTS["paid.sql"].replace("'paid'", "'settled'");
  await importScripts(page, catalog, { "paid.sql": changed });
  // This moves its lines, and is no change to its SQL.
  await importScripts(page, catalog, { "paid.sql": `SET search_path = public;\n\n${changed}` });

  const column = await findId(catalog, "COLUMN", "revenue");
  const { glossary } = await mutate<{ glossary: { id: string } }>(
    catalog,
    'glossaryCreate(name: "Trade")',
    "glossary { id }",
  );
  const { term } = await mutate<{ term: { id: string } }>(
    catalog,
    `termCreate(glossary: "${glossary.id}", name: "Takings", details: {
      metric: { formula: "paid orders, less refunds", authority: { id: "${column}" } }
    })`,
    "term { id }",
  );

  await page.goto(`${catalog.url}/glossary/${term.id}`);
  await fact(page, "Authority").getByRole("link", { name: "takings.revenue" }).click();
  await expect(title(page)).toHaveText("revenue");
  await expect(said(page, "takings.revenue", "Expression")).toContainText("CASE WHEN is_refund");
  await expect(said(page, "takings.revenue", "Grouped by")).toContainText("store_id");
  await expect(said(page, "takings.revenue", "Values from")).toHaveText("paid.usd");
  await expect(said(page, "takings.revenue", "Influenced by")).toHaveText("paid.is_refund");
  await expect(said(page, "takings.revenue", "Last change")).toContainText(
    "None on record since admin",
  );

  await button(page, "How paid.usd is worked out").click();
  await expect(hop(page, "paid.usd")).toBeFocused();
  await expect(said(page, "paid.usd", "Expression")).toContainText("o.amount * r.rate");
  await expect(said(page, "paid.usd", "Joined on")).toContainText("r.currency = o.currency");
  await expect(said(page, "paid.usd", "Only where")).toContainText("o.status = 'settled'");
  await expect(said(page, "paid.usd", "Written in")).toHaveText(/paid\.sql\s*Line 5/);
  await expect(hop(page, "Sources").getByRole("link")).toHaveText(["orders.amount", "rates.rate"]);
  await expect(said(page, "paid.usd", "Last change")).toContainText("by admin");
  await expectNoViolationsInEitherTheme(page);

  await page.getByRole("link", { name: "See what changed" }).click();
  await expect(page.locator("p > del")).toHaveText("paid");
  await expect(page.locator("p > ins")).toHaveText("settled");
  await expectNoViolationsInEitherTheme(page);
  await button(page, "Show all changes").click();
  await expect(page.getByRole("link", { name: "See it as it began" })).toBeVisible();
});

test("the dictionary and a column's edge lead to the same facts", async ({ page, catalog }) => {
  await openSignedIn(page, catalog, "/");
  await importScripts(page, catalog, SCRIPTS);
  await page.goto(`${catalog.url}/asset/${await findId(catalog, "TABLE", "paid")}`);
  await page.getByRole("link", { name: "How usd is worked out" }).click();
  await expect(said(page, "paid.usd", "Only where")).toContainText("'paid'");

  const usd = await findId(catalog, "COLUMN", "usd");
  await page.goto(`${catalog.url}/asset/${usd}/lineage`);
  await clickWire(page, await findId(catalog, "COLUMN", "rate"), usd);
  await expect(details(page).locator(fact(page, "Expression"))).toContainText("o.amount * r.rate");
  await expect(details(page).locator(fact(page, "Only where"))).toContainText("'paid'");
  await expect(details(page).locator(fact(page, "Written in"))).toHaveText(/paid\.sql\s*Line 3/);
  await expectNoViolationsInEitherTheme(page);
});

test("a metric of the demo, whose jobs came from Hive, is worked out too", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(
    page,
    demoServer,
    `/glossary/${await idOf(demoServer, "Net revenue@Osmanthus Lane")}`,
  );
  await page.getByRole("link", { name: "How it is worked out" }).click();
  await expect(fact(page, "Expression").first()).toContainText("refund_cny");
  await expect(fact(page, "Joined on").first()).toContainText("store_id");
  await expect(hop(page, "Sources").getByRole("link").first()).toBeVisible();
});
