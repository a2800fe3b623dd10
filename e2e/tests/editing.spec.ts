import { expect } from "@playwright/test";
import { chooseAction, pick, undo } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, columnRow, dialog, fact, tab, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import { openAsset, test } from "../support/shop";

const describe = (name: string, text: string, source = "") =>
  `entityUpdate(entity: { qualifiedName: "${name}" }, change: { description: "${text}" } ${source})`;

test("a description is written in place, in Markdown, and undone", async ({ page, shop }) => {
  await mutate(shop, describe("shop.buyers", "From the loader.", 'source: "loader"'));
  await openAsset(page, shop, "shop.buyers");
  await button(page, "Edit the description of buyers").click();
  await page.getByRole("textbox", { name: "Description of buyers" }).fill("Those who **paid**.");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("strong", { hasText: "paid" })).toBeVisible();
  await expect(button(page, "Edit the description of buyers")).toBeFocused();

  await undo(page, "Saved the description");
  await expect(page.getByText("From the loader.")).toBeVisible();
  await mutate(shop, describe("shop.buyers", "The loader still has a say.", 'source: "loader"'));
  await expect(page.getByText("The loader still has a say.")).toBeVisible();
});

test("others' changes appear, and a draft outlasts them", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.buyers");
  await button(page, "Add a description of buyers").click();
  await page.keyboard.type("Half a thou");
  await mutate(shop, describe("shop.buyers", "A colleague was quicker."));
  await expect(page.getByText("Someone else has just changed this")).toBeVisible();
  await expect(page.getByText("A colleague was quicker.")).toBeVisible();
  await page.keyboard.type("ght.");

  await tab(page, "Lineage").click();
  await tab(page, "Columns").click();
  await expect(page.getByRole("textbox", { name: "Description of" })).toHaveValue(
    "Half a thought.",
  );
  await button(page, "Save").click();
  await expect(page.getByRole("paragraph").filter({ hasText: "Half a thought." })).toBeVisible();
});

test("a refresh that fails leaves the page as it is", async ({ page, shop, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await openAsset(page, shop, "shop.buyers");
  await page.route("**/graphql", (route) =>
    route.request().postData()?.includes("query Asset(") ? route.abort() : route.continue(),
  );
  const failure = page.waitForEvent("requestfailed");
  await mutate(shop, describe("shop.buyers.email", "Lower case."));
  await failure;
  await expect(columnRow(page, "email")).toContainText("Lower case.");
  await expect(title(page)).toHaveText("buyers");
});

test("the Enter that accepts pinyin does not save a row", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await button(page, "Edit the description of email").click();
  const editor = page.getByRole("textbox", { name: "Description of email" });
  await editor.fill("收据");
  await editor.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page.keyboard.insertText("邮箱");
  await page.keyboard.press("Enter");
  await expect(toast(page, "Saved the description")).toHaveCount(1);
  await expect(columnRow(page, "email")).toContainText("收据邮箱");
});

test("owners, layer, status, terms and labels change in place", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await button(page, "Add an owner").click();
  await pick(page, "Find a person or team", "Analytics");
  await expect(fact(page, "Owner").getByRole("link")).toHaveText(["Analytics"]);

  await button(page, "Choose the layer").click();
  await pick(page, "Find a layer", "DWD");
  await expect(fact(page, "Layer")).toContainText("DWD");
  await undo(page, "Moved to DWD");
  await expect(fact(page, "Layer")).not.toContainText("DWD");

  await button(page, "Choose the status").click();
  await page.getByRole("radio", { name: "Deprecated" }).check();
  await pick(page, "What to use instead", "buyers");
  await button(page, "Save").click();
  await expect(page.getByRole("note")).toContainText("Use instead: buyers");

  await button(page, "Add a term to customers").click();
  await expect(page.getByRole("combobox", { name: "Find a term" })).toBeFocused();
  await page.keyboard.type("reach");
  await expect(page.getByRole("option", { selected: true })).toContainText("Reach");
  await page.keyboard.press("Enter");
  await fact(page, "Terms").getByRole("link", { name: "Reach" }).hover();
  await button(page, "Remove Reach").click();
  await expect(fact(page, "Terms")).not.toContainText("Reach");

  await button(page, "Add a label").click();
  await page.getByLabel("New label").fill("golden");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Labels")).toContainText("golden");
});

test("a tag asks before it spreads, and keeps its attributes", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await button(page, "Add a tag to email").click();
  await pick(page, "Find a tag", "Retained");
  await page.getByLabel("Years").fill("3");
  await button(page, "Add the tag").click();
  const question = dialog(page, "Add the tag Retained?");
  await expect(question).toContainText("2 gain the tag Retained.");
  await page.keyboard.press("Escape");
  await expect(question).toBeHidden();
  await expect(page.getByLabel("Years")).toHaveValue("3");
  await button(page, "Add the tag").click();
  await button(question, "Add the tag").click();

  const chip = button(columnRow(page, "email"), "Retained");
  await chip.click();
  await button(page, "Remove").click();
  await button(page, "Remove the tag").click();
  await expect(chip).toBeHidden();
  await undo(page, "Removed the tag");
  await chip.click();
  await expect(fact(page, "Years")).toHaveText("3");

  await button(page, "Edit").click();
  await page.getByRole("checkbox", { name: "Spreads downstream" }).uncheck();
  await button(page, "Save").click();
  await expect(dialog(page, "Change the tag")).toContainText("1 loses the tag Retained.");
});

test("a propagated tag is blocked from the path that explains it", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.buyers");
  await button(page, "PII, propagated").click();
  await button(page, "Block on a step…").click();
  await button(page, "Block it before buyers.email").click();
  await expect(dialog(page, "Stop PII")).toContainText("1 loses the tag PII.");
  await button(page, "Block").click();
  await expect(button(page, "PII, propagated")).toBeHidden();
  await undo(page, "PII is blocked");
  await expect(button(page, "PII, propagated")).toBeVisible();
});

test("an aspect gets a form from its type, and a refusal keeps it open", async ({ page, shop }) => {
  await mutate(
    shop,
    `typesCreate(types: [
      { name: "Tier", category: ENUM, elements: [{ value: "Gold" }, { value: "Tin", ordinal: 1 }] }
      { name: "service_level", category: BUSINESS_METADATA, attributes: [
        { name: "tier", typeName: "Tier", entityTypes: ["DataSet"] }
        { name: "code", typeName: "string", maxLength: 3 }
        { name: "contacts", typeName: "array<string>" }
      ] }
    ])`,
  );
  await openAsset(page, shop, "shop.buyers", "?tab=attributes");
  await button(page, "Add business information").click();
  await page.getByRole("menuitem", { name: "Service level" }).click();
  await page.getByLabel("Tier").selectOption("Gold");
  await button(page, "Add to Contacts").click();
  await page.getByRole("textbox", { name: "Contacts 1" }).fill("Ann");
  await page.getByLabel("Code").fill("too long");
  await button(page, "Save").click();
  await expect(dialog(page, "Service level").getByRole("alert")).toContainText("3");
  await page.getByLabel("Code").fill("A1");
  await button(page, "Save").click();
  await expect(fact(page, "Tier")).toHaveText("Gold");
  await expect(fact(page, "Contacts")).toHaveText("Ann");
});

test("a table is renamed, deleted and restored", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await chooseAction(page, "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("clients");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("clients");

  await chooseAction(page, "Delete");
  await expect(dialog(page, "Delete clients?")).toContainText("2 assets are made directly from it");
  await button(page, "Delete").click();
  await expect(page.getByText("This was deleted.")).toBeVisible();
  await expect(button(page, "Add an owner")).toBeHidden();
  await button(page, "Restore").click();
  await expect(button(page, "Edit the description of email")).toBeAttached();
});

test("a viewer is offered nothing to change", async ({ page, shop }) => {
  const viewer = { url: shop.url, user: "reader", password: shop.password };
  await mutate(shop, `userCreate(name: "reader", password: "${shop.password}", roles: ["viewer"])`);
  await openAsset(page, shop, "shop.buyers");
  const changers = page.getByRole("button", { name: /^(Add|Edit|Choose|Remove) / });
  await expect(changers.first()).toBeVisible();
  await openSignedIn(page, viewer, new URL(page.url()).pathname);
  await expect(columnRow(page, "email")).toBeVisible();
  await expect(changers).toHaveCount(0);
  await page.getByRole("link", { name: "Import" }).click();
  await expect(title(page)).toHaveText("Only editors can import");
  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await button(page.getByRole("dialog"), "Export").click();
  expect((await download).suggestedFilename()).toMatch(/^gazetteer-catalog-.*\.zip$/);
});
