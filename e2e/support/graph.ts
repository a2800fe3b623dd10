import { expect, type Locator, type Page } from "@playwright/test";
import { graph } from "./locators";

export const node = (page: Page, name: string) => graph(page).getByTitle(name, { exact: true });

export const wires = (page: Page, look: string) => page.locator(`[data-look=${look}]`);

export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

/** Clicks on the line itself, which may curve away from the middle of its box. */
export async function clickWire(page: Page, fromId: string, toId: string) {
  const line = page.locator(`[data-wire="${fromId}_${toId}"] path`).first();
  await expect(graph(page)).toHaveAttribute("aria-busy", "false");
  const { x, y } = await line.evaluate((path: SVGPathElement) => {
    const point = path.getPointAtLength(path.getTotalLength() / 2);
    const { x, y } = point.matrixTransform(path.getScreenCTM() ?? undefined);
    return { x, y };
  });
  await page.mouse.click(x, y);
}

/** Types in a picker, and takes the first option that has the text. */
export async function pick(page: Page, label: string, text: string) {
  await page.getByRole("combobox", { name: label }).fill(text);
  await page.getByRole("listbox").getByRole("option", { name: text }).first().click();
}

/** Says yes to the dialog that asks this. */
export async function agree(page: Page, question: string | RegExp, action: string) {
  await button(page.getByRole("dialog", { name: question }), action).click();
}

/** Takes back the change whose toast says this. */
export async function undo(page: Page, done: string) {
  await button(
    page.locator(".mantine-Notification-root").filter({ hasText: done }),
    "Undo",
  ).click();
  await expect(page.getByText("Undone").last()).toBeVisible();
}
