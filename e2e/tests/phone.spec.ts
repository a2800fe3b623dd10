import { expect } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { tab, title } from "../support/locators";
import { idOf } from "../support/shop";

test.use({ viewport: { width: 400, height: 800 } });

test("on a phone, long names get the room in a header and in Impact", async ({
  page,
  demoServer,
}) => {
  const id = await idOf(demoServer, "dim.dim_member_customer@warehouse");
  await openSignedIn(page, demoServer, `/asset/${id}`);
  await expect(title(page)).toBeVisible();
  await expect(page.locator(":has(+ h1)")).toBeHidden();

  await tab(page, "Impact").click();
  await expect(page.getByRole("columnheader")).toHaveText(["Name", "Distance"]);
});
