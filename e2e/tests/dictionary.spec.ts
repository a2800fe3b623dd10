import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { chooseFile } from "../support/actions";
import { button, columnRow } from "../support/locators";
import { mutate } from "../support/mutate";
import type { Server } from "../support/server";
import { openAsset, test } from "../support/shop";

function addColumns(server: Server, paths: string[]) {
  const columns = paths.map((path) => {
    const steps = `shop.buyers.${path}`.split(".");
    return `{
      type: "generic_column"
      attributes: { qualifiedName: "${steps.join(".")}", name: "${steps.pop()}" }
      links: [{ name: "parent", to: [{ qualifiedName: "${steps.join(".")}" }] }]
    }`;
  });
  return mutate(server, `entitiesUpsert(entities: [${columns}])`);
}

test("nested fields unfold, stay so in the address, and are found", async ({ page, shop }) => {
  await addColumns(shop, ["address", "address.place", "address.place.city"]);
  await openAsset(page, shop, "shop.buyers");
  const names = page.getByRole("rowheader");
  await expect(names).toHaveText(["email", "address"]);
  await button(page, "Fields of address").click();
  await page.waitForURL(/open=/);
  await page.reload();
  await expect(names).toHaveText(["email", "address", "place"]);

  await page.getByRole("textbox", { name: "Find a column" }).fill("city");
  await expect(names).toHaveText(["address", "place", "city"]);
  await button(page, "Add a description of city").click();
  await page.keyboard.type("As the carrier spells it.");
  await page.keyboard.press("Enter");
  await expect(page.getByText("2 of 4 documented")).toBeVisible();
});

test("a wide table draws only the rows in view, and all stay live", async ({ page, shop }) => {
  await addColumns(
    shop,
    Array.from({ length: 600 }, (_, number) => `field_${number}`),
  );
  await openAsset(page, shop, "shop.buyers");
  await expect(page.getByText("1 of 601 documented")).toBeVisible();
  expect(await page.getByRole("rowheader").count()).toBeLessThan(60);

  await page.keyboard.press("End");
  await expect(columnRow(page, "field_599")).toBeInViewport();
  await mutate(
    shop,
    'entityUpdate(entity: { qualifiedName: "shop.buyers.field_599" }, change: { description: "Last." })',
  );
  await expect(columnRow(page, "field_599")).toContainText("Last.");
});

test("a dictionary goes out to a sheet and comes back edited", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await button(page, "Dictionary").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export as CSV" }).click();
  const sheet = await readFile(await (await download).path(), "utf8");

  await button(page, "Dictionary").click();
  await page.getByRole("menuitem", { name: "Import an edited sheet" }).click();
  await chooseFile(page, "customers.csv", sheet.replace("receipts", "invoices"));
  const preview = page.getByRole("region", { name: "1 changed cell" });
  await expect(preview.getByRole("deletion")).toHaveText("receipts");
  await expect(preview.getByRole("insertion")).toHaveText("invoices");
  await button(page, "Import").click();
  await button(page, "Done").click();
  await expect(columnRow(page, "email")).toContainText("Where invoices go.");
});
