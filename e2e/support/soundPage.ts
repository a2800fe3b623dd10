import { expect, type Page } from "@playwright/test";
import { expectNoViolationsInEitherTheme } from "./accessibility";

/** The page as it stands passes axe in both themes, and fits a phone. */
export async function expectSoundPage(page: Page) {
  await expectNoViolationsInEitherTheme(page);
  await page.setViewportSize({ width: 400, height: 800 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
  await page.setViewportSize({ width: 1440, height: 900 });
}
