import { expect } from "@playwright/test";
import { agree, takeBack } from "../support/answers";
import { openSignedIn } from "../support/fixtures";
import { button, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { chain, test } from "../support/pipeline";

test("a tag and its subtag are defined, counted and listed with their holders", async ({
  page,
  plant,
}) => {
  await plant.add(chain(["payroll", "costs"], "salary"));
  await openSignedIn(page, plant.server, "/classifications");
  await button(page, "New classification").click();
  await page.getByRole("textbox", { name: "Name" }).fill("机密");
  await button(page, "Create").click();
  await button(page, "New subtag").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Pay.Grade");
  await button(page, "Create").click();
  await expect(page.getByRole("main")).toContainText("Nothing has this tag yet");

  await mutate(
    plant.server,
    'entitiesClassify(entities: [{ qualifiedName: "payroll.salary" }], classifications: [{ type: "Pay.Grade" }])',
  );
  await page.reload();
  await expect(page.getByRole("treeitem", { name: /机密|Pay/ })).toHaveText([
    "机密 2",
    "Pay.Grade 2",
  ]);
  await page.getByRole("treeitem", { name: "机密" }).click();
  await expect(title(page)).toHaveText("机密");
  const holders = page.getByRole("table", { name: "Tagged assets" }).getByRole("rowheader");
  await expect(holders).toHaveCount(2);
  await page.getByRole("textbox", { name: "Filter the list" }).fill("costs");
  await expect(holders).toHaveText(["costs.salary"]);
  await expect(page).toHaveURL(/q=costs/);

  await button(page, "Delete 机密").click();
  await agree(page, "Delete 机密?", "Delete");
  await expect(page.getByText("The type is in use")).toBeVisible();
});

test("an unused tag is changed, deleted, and brought back with Undo", async ({ page, plant }) => {
  await mutate(plant.server, 'typesCreate(types: [{ name: "Spare", category: CLASSIFICATION }])');
  await openSignedIn(page, plant.server, "/classifications/Spare");
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Description" }).fill("Kept in reserve.");
  await button(page, "Save").click();
  await button(page, "Delete Spare").click();
  await agree(page, "Delete Spare?", "Delete");
  await expect(title(page)).toHaveText("Classifications");
  await expect(page.getByRole("treeitem", { name: "Spare" })).toBeHidden();
  await takeBack(page, "Deleted Spare");
  await expect(page.getByRole("row", { name: "Spare" })).toContainText("Kept in reserve.");
});

test("the tree's filter and folds outlast a reload and the back button", async ({
  page,
  demoServer,
}) => {
  await openSignedIn(page, demoServer, "/classifications");
  const tags = page.getByRole("treeitem");
  const filter = page.getByRole("textbox", { name: "Filter the tree" });
  await tags.filter({ hasText: "Confidential" }).press("ArrowLeft");
  await expect(tags.filter({ hasText: "PaymentAccount" })).toBeHidden();

  await filter.fill("contact");
  await expect(tags).toHaveText([/^PII /, /^PII_Contact/]);
  await tags.last().click();
  await expect(title(page)).toHaveText("PII_Contact");
  await page.reload();
  await expect(filter).toHaveValue("contact");
  await page.goBack();
  await expect(title(page)).toHaveText("Classifications");
  await expect(tags).toHaveCount(2);

  await filter.clear();
  await expect(tags.filter({ hasText: "Confidential" })).toHaveAttribute("aria-expanded", "false");
});
