import { expect, type Page } from "@playwright/test";
import { button, toast } from "./locators";

/** Types in a picker, and takes the option that starts with the text. */
export async function pick(page: Page, picker: string, text: string) {
  await page.getByRole("combobox", { name: picker }).fill(text);
  await page.getByRole("option", { name: text }).first().click();
}

export async function undo(page: Page, said: string) {
  await button(toast(page, said), "Undo").click();
  await expect(toast(page, said)).toBeHidden();
}

export async function chooseAction(page: Page, name: string) {
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name }).click();
}

export async function chooseFile(page: Page, name: string, content: string | Buffer) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  await page.getByLabel("Choose a file").setInputFiles(file);
}
