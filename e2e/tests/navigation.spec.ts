import { expect } from "@playwright/test";
import { openSignedIn } from "../support/fixtures";
import { idOf, test } from "../support/shop";

test("the header marks the section that a page is reached from", async ({ page, shop }) => {
  const id = await idOf(shop, "shop.customers");
  const marked = page.getByRole("navigation", { name: "Main" }).locator("[aria-current]");
  for (const [path, section] of Object.entries({
    [`/asset/${id}`]: "Data map",
    [`/edit/${id}`]: "Data map",
    "/sources": "Import",
    "/integrations/webhooks": "Import",
  })) {
    await openSignedIn(page, shop, path);
    await expect(marked).toHaveText(section);
  }
});
