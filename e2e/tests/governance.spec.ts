import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { openSignedIn, test } from "../support/fixtures";
import { loadGovernedShop } from "../support/governed";
import { button, fact, results, title } from "../support/locators";
import { Server } from "../support/server";

let server: Server;

test.beforeAll(async () => {
  server = await Server.start();
  await loadGovernedShop(server);
});

test.afterAll(() => server.stop());

async function open(page: Page, qualifiedName: string) {
  const { entity } = await server.graphql<{ entity: { id: string; name: string } }>(
    "query ($qualifiedName: String) { entity(qualifiedName: $qualifiedName) { id name } }",
    { qualifiedName },
  );
  await openSignedIn(page, server, `/asset/${entity.id}`);
  await expect(title(page)).toHaveText(entity.name);
}

async function switchToChinese(page: Page) {
  await page.getByRole("button", { name: "Language" }).click();
  await page.getByRole("menuitem", { name: "简体中文" }).click();
}

test("a list draws a propagated tag dashed, and a type that is held twice once", async ({
  page,
}) => {
  await openSignedIn(page, server, "/search?role=TABLE");
  const tagOf = (name: string) =>
    results(page).filter({ hasText: name }).getByRole("link", { name: "Retained" });
  await expect(tagOf("customers")).toHaveCSS("border-style", "solid");
  await expect(tagOf("buyers")).toHaveCSS("border-style", "dashed");
  await expect(tagOf("buyers")).toHaveAccessibleName("Retained, propagated");
  await expect(tagOf("contacts")).toHaveCount(1);
  await expect(tagOf("contacts")).toHaveCSS("border-style", "solid");
});

test("a click on a propagated tag shows the path that it came by", async ({ page }) => {
  await open(page, "shop.buyers");
  const steps = page.getByRole("dialog").getByRole("listitem").getByRole("link");
  await page.getByRole("button", { name: "Retained, propagated" }).click();
  await expect(steps).toHaveText(["customers", "buyers", /load_buyers/]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("button", { name: "PII, propagated" }).click();
  await expect(steps).toHaveText(["customers.email", "buyers.email", /load_buyers/]);
  await steps.first().click();
  await expect(button(fact(page, "Tags"), "PII")).toHaveCSS("border-style", "solid");
});

test("a table shows its domain, layer, state, owner and columns' tags", async ({ page }) => {
  await open(page, "shop.buyers");
  await expect(fact(page, "Status")).toHaveText("Certified");
  await expect(fact(page, "Domain").getByRole("link")).toHaveText(["Sales", "from shop"]);
  await expect(fact(page, "Layer").getByRole("link")).toHaveText(["DWD"]);
  await expect(fact(page, "Owner").getByRole("link")).toHaveText(["Analytics", "from shop"]);
  await fact(page, "Tags on columns").getByRole("link", { name: "PII · 1" }).click();
  await expect(page.getByRole("radio", { name: "Tagged" })).toBeChecked();
});

test("a deprecated table gives its note and leads to its successor", async ({ page }) => {
  await open(page, "shop.contacts");
  await expect(page.getByRole("note")).toContainText(/Deprecated.*No longer loaded\./);
  await page.getByRole("note").getByRole("link").click();
  await expect(title(page)).toHaveText("buyers");
});

test("a copied column borrows its description, and links to the source", async ({ page }) => {
  await open(page, "shop.buyers");
  await expect(page.getByRole("row", { name: /^email/ })).toContainText("Where receipts go.");
  await page.getByRole("rowheader").getByRole("link").click();
  await expect(title(page)).toHaveText("email");
  await page.getByRole("link", { name: "Borrowed from customers.email" }).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("customers");
  await expect(page.getByText("Borrowed from")).toBeHidden();
});

test("display names follow the language", async ({ page }) => {
  await open(page, "shop.buyers");
  await expect(page.getByText("买家")).toBeHidden();
  await switchToChinese(page);
  await expect(page.getByText("买家")).toBeVisible();
  await expect(fact(page, "业务域")).toContainText("销售");
  await expect(fact(page, "术语")).toContainText("触达人数");
  await page.goto(`${server.url}/search?role=TABLE`);
  await expect(page.getByRole("listitem").filter({ hasText: "buyers" })).toContainText("买家");
});

test("a term shows its state, steward, metric, assets and translation", async ({ page }) => {
  await open(page, "Reach@Trade");
  await expect(page.getByText("Approved")).toBeVisible();
  await expect(fact(page, "Steward")).toHaveText("Analytics");
  await expect(page.getByText("count(distinct email)")).toBeVisible();
  await expect(fact(page, "Authority")).toContainText("buyers.email");
  await expect(page.getByRole("table", { name: "Assets with this term" })).toContainText("buyers");
  await switchToChinese(page);
  await expect(page.getByText("可以联系到的买家。")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in governed pages in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await open(page, "shop.contacts");
    await expectNoViolations(page);
    await open(page, "shop.buyers");
    await page.getByRole("button", { name: "PII, propagated" }).click();
    await expect(page.getByRole("dialog")).toContainText("tagged here");
    await expectNoViolations(page);
  });
}
