import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { chooseAction, chooseFile, pick } from "../support/actions";
import { button, toast } from "../support/locators";
import { openAsset, test } from "../support/shop";

/** Waits for a dialog or popover to show the text, checks it, and closes it. */
async function check(page: Page, text: string) {
  const shown = page.getByRole("dialog").filter({ hasText: text });
  await expect(shown).toBeVisible();
  await page.waitForLoadState("networkidle");
  await expectNoViolations(page);
  await page.keyboard.press("Escape");
  await expect(shown).toBeHidden();
}

test.describe.configure({ timeout: 180_000 });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in editors in the ${colorScheme} theme`, async ({ page, shop }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await openAsset(page, shop, "shop.customers");
    await button(page, "Add a description of customers").click();
    await page.keyboard.type("Everyone.");
    await expectNoViolations(page);
    await button(page, "Save").click();
    await expect(toast(page, "Saved")).toBeVisible();
    await button(page, "Add an owner").click();
    await check(page, "Analytics");
    await button(page, "As of now").click();
    await check(page, "A week ago");
    await button(page, "Add a tag to email").click();
    await pick(page, "Find a tag", "Retained");
    await check(page, "Years");
    await chooseAction(page, "Delete");
    await check(page, "Delete customers?");

    await openAsset(page, shop, "Reach@Trade");
    await button(page, "Edit").click();
    await check(page, "Grain");
    await button(page, "Assign to assets").click();
    await check(page, "buyers.email");
    await button(page, "Import").click();
    await chooseFile(
      page,
      "terms.csv",
      "Glossary,Term,Definition,Colour\nTrade,Reach,Buyers we can call.,red",
    );
    await check(page, "changed cell");
  });
}

test("the dialog of translations starts in its first field", async ({ page, shop }) => {
  await openAsset(page, shop, "shop.customers");
  await chooseAction(page, "Names and translations");
  await expect(page.getByLabel("Name in English")).toBeFocused();
});
