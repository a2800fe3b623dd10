import { expect, type Page } from "@playwright/test";
import { undo } from "./actions";
import { button, toast } from "./locators";

/** Says yes to the dialog that asks this. */
export async function agree(page: Page, question: string | RegExp, action: string) {
  await button(page.getByRole("dialog", { name: question }), action).click();
}

/** Takes back the change whose toast says this, and waits until that is written. */
export async function takeBack(page: Page, said: string) {
  await undo(page, said);
  await expect(toast(page, "Undone")).toBeVisible();
}
