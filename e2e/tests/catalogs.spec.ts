import { expect } from "@playwright/test";
import { addUser, row } from "../support/access";
import { pick } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, dialog, field, link, results, searchBox, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import type { Server } from "../support/server";
import { idOf, test } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

const addDatabase = (server: Server, name: string) =>
  mutate(
    server.in("sales"),
    `entitiesUpsert(entities: [
      { type: "generic_system", attributes: { qualifiedName: "crm", name: "crm" } }
      {
        type: "generic_database", attributes: { qualifiedName: "${name}", name: "${name}" }
        links: [{ name: "container", to: [{ qualifiedName: "crm" }] }]
      }
    ])`,
  );

/** A closed catalog with a system of two databases. */
async function addSales(server: Server) {
  await mutate(server, 'catalogCreate(name: "sales")');
  for (const name of ["leads", "quotas"]) await addDatabase(server, name);
}

test("a second catalog brings the switcher, and deleting it takes its name", async ({
  page,
  shop,
}) => {
  const switcher = page.getByRole("button", { name: /^Catalog:/ });
  await openSignedIn(page, shop, "/admin/catalogs");
  await expect(row(page, "default")).toContainText("Open");
  await expect(switcher).toBeHidden();

  await button(page, "New catalog").click();
  await field(page, "Name").fill("sales");
  await field(page, "Most entities").fill("5000");
  await button(page, "Save").click();
  await expect(row(page, "sales")).toContainText("Entities: at most 5,000");
  await expect(switcher).toHaveText("default");
  await expectSoundPage(page);

  await button(page, "Delete sales").click();
  const confirm = button(dialog(page, "Delete sales?"), "Delete");
  await expect(confirm).toBeDisabled();
  await field(page, "Type sales to confirm").fill("sales");
  await confirm.click();
  await expect(row(page, "sales")).toBeHidden();
  await expect(switcher).toBeHidden();
});

test("the app runs under a catalog's prefix, and follows its changes", async ({ page, shop }) => {
  await addSales(shop);
  await openSignedIn(page, shop, "/search");
  await button(page, "Catalog: default").press("Enter");
  await expect(page.getByRole("combobox", { name: "Find a catalog" })).toBeFocused();
  await page.keyboard.type("sal");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["sales"]);
  await page.keyboard.press("Enter");
  await expect(button(page, "Catalog: sales")).toBeVisible();

  await link(page, "Search").click();
  await expect(page).toHaveURL(`${shop.url}/catalogs/sales/search`);
  await expect(results(page)).toHaveCount(3);
  await addDatabase(shop, "deals");
  await link(page, "deals").click();
  await expect(page).toHaveURL(
    `${shop.url}/catalogs/sales/asset/${await idOf(shop.in("sales"), "deals")}`,
  );
  await expect(title(page)).toHaveText("deals");

  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Explore the API" }).click();
  await expect(link(page, "Gazetteer")).toHaveAttribute("href", "/catalogs/sales/");
  await expect(page.getByRole("region", { name: "Query Editor" })).toBeVisible();
});

test("signing in leads back under the prefix", async ({ page, shop }) => {
  await addSales(shop);
  await page.goto(`${shop.url}/catalogs/sales/search?q=leads`);
  await page.getByLabel("User name").fill(shop.user);
  await page.getByLabel("Password").fill(shop.password);
  await page.keyboard.press("Enter");
  await expect(results(page)).toHaveCount(1);
  await expect(page).toHaveURL(`${shop.url}/catalogs/sales/search?q=leads`);
});

test("a search finds hits in other catalogs", async ({ page, shop }) => {
  await addSales(shop);
  await mutate(shop, 'catalogCreate(name: "empty")');
  await openSignedIn(page, shop, "/search");
  await button(page, "Search other catalogs").click();
  await searchBox(page).fill("leads");
  await expect(page.getByRole("list", { name: "Results in sales" }).getByRole("link")).toHaveText([
    "leads",
  ]);
  await expect(page.getByText("Nothing matches in empty.")).toBeVisible();
  await expectSoundPage(page);
  await link(page, "leads").click();
  await expect(title(page)).toHaveText("leads");
  await expect(button(page, "Catalog: sales")).toBeVisible();
});

test("a workspace lets its members into a part of a closed catalog", async ({ page, shop }) => {
  await addSales(shop);
  const ann = await addUser(shop, "ann", "viewer");
  await openSignedIn(page, ann, "/catalogs/sales/search");
  await expect(title(page)).toHaveText("You may not enter this catalog");
  await expect(page.getByRole("option")).toHaveText(["default"]);
  await expectSoundPage(page);

  await openSignedIn(page, shop, "/admin/workspaces");
  await button(page, "New workspace").click();
  await field(page, "Name").fill("Marketing");
  await pick(page, "Users", "ann");
  await pick(page, "Map onto a catalog", "sales");
  await page.getByRole("radio", { name: "Chosen databases and sources" }).check();
  await expect(button(page, "Save")).toBeDisabled();
  await pick(page, "Databases, schemas or systems", "leads");
  await expectSoundPage(page);
  await button(page, "Save").click();
  await expect(toast(page, "Saved Marketing")).toBeVisible();
  await expect(row(page, "Marketing")).toContainText("Members: ann · A part of sales");
  await button(page, "Edit Marketing").click();
  await expect(button(page, "Remove leads")).toBeVisible();

  await openSignedIn(page, ann, "/catalogs/sales/search");
  await expect(link(page, "leads")).toBeVisible();
  await expect(link(page, "quotas")).toBeHidden();
});
