import { expect } from "@playwright/test";
import { button, columnRow, fact, tab, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { openAsset, test } from "../support/shop";

const TABLE = '{ qualifiedName: "shop.customers" }';

test("history reads as words, and leads to the table as it was", async ({ page, shop }) => {
  await mutate(
    shop,
    `entityUpdate(entity: ${TABLE}, change: { description: "All open accounts." })`,
  );
  await mutate(
    shop,
    `entitiesUpsert(reason: "Closed ones are kept now", entities: [
      { type: "generic_table", attributes: ${TABLE}, description: "All known accounts." }
      {
        type: "generic_column"
        attributes: { qualifiedName: "shop.customers.closed_on", name: "closed_on" }
        links: [{ name: "parent", to: [${TABLE}] }]
      }
    ])`,
  );
  await openAsset(page, shop, "shop.customers");
  await expect(columnRow(page, "closed_on")).toBeVisible();
  await tab(page, "History").click();
  const history = page.getByRole("list", { name: "History" });
  const change = history.getByRole("listitem").filter({ hasText: "Closed ones are kept now" });
  await expect(change.getByRole("deletion")).toHaveText("open");
  await expect(change.getByRole("insertion")).toHaveText("known");
  await expect(change.getByRole("link", { name: "closed_on" })).toBeVisible();
  await expect(history).not.toContainText(/generic_|[{}]/);

  await change.getByRole("link", { name: "See it before this change" }).click();
  await page.waitForURL(/asOf=/);
  await page.reload();
  await expect(page.getByText("All open accounts.")).toBeVisible();
  await expect(page.getByRole("rowheader")).toHaveText(["email"]);
  await expect(page.getByRole("button", { name: /^(Add|Edit) / })).toHaveCount(0);

  await page.getByRole("link", { name: "What has changed since" }).click();
  await expect(page.getByRole("list", { name: "What has changed since" })).toContainText(
    "closed_on",
  );
  await page.getByRole("link", { name: "Back to now" }).click();
  await expect(
    page.getByRole("paragraph").filter({ hasText: /^All known accounts/ }),
  ).toBeVisible();
});

test("history is narrowed to one kind of change", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.buyers", "?tab=history");
  const history = page.getByRole("list", { name: "History" });
  await expect(history).toContainText("Marked as Certified");
  await page.getByRole("radiogroup", { name: "Changes to show" }).getByText("Terms").click();
  await expect(history.getByRole("listitem")).toHaveText([/Assigned the term\s*Reach/]);
});

test("a date before the table was made says so, and offers the way back", async ({
  page,
  shop,
}) => {
  await openAsset(page, shop, "shop.buyers");
  await button(page, "As of now").click();
  await page.getByLabel("Or any date and time").fill("2020-02-03T04:05");
  await button(page, "Show it as it was").click();
  await expect(title(page)).toContainText("This was not in the catalog on Feb 3, 2020");
  await page.getByRole("link", { name: "Back to now" }).click();
  await expect(fact(page, "Layer")).toContainText("DWD");
});
