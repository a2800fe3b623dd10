import { expect, type Locator, type Page } from "@playwright/test";

/** Runs the query in the editor, and gives the result's window. */
export async function runQuery(page: Page): Promise<Locator> {
  const query = page.getByRole("region", { name: "Query Editor" });
  const result = page.getByRole("region", { name: "Result Window" });
  // The editors are loaded after the button, which does nothing until both are there.
  await expect(query).toContainText("search");
  await expect(result.locator(".CodeMirror")).toBeVisible();
  await page.getByRole("button", { name: /^Execute query/ }).click();
  return result;
}
