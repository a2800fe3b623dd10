import { expect } from "@playwright/test";
import { button, toast } from "../support/locators";
import { openAsset, test } from "../support/shop";

test("a toast stays while it is pointed at, and then goes by itself", async ({ page, shop }) => {
  await page.clock.install();
  await openAsset(page, shop, "shop.customers");
  await button(page, "Follow").click();
  const said = toast(page, "customers");
  await said.hover();
  await page.clock.runFor(11_000);
  await expect(button(said, "Undo")).toBeVisible();

  await page.mouse.move(0, 0);
  await page.clock.runFor(11_000);
  await expect(said).toBeHidden();
});
