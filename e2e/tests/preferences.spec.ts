import { expect } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";

test("the chosen theme and language outlast a reload", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/search");
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitem", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Language" }).click();
  await page.getByRole("menuitem", { name: "简体中文" }).click();
  await expect(page.getByText("数据目录还是空的")).toBeVisible();

  await page.reload();
  await expect(page.getByText("数据目录还是空的")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 22, 25)");
});
