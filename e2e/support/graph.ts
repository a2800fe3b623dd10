import { expect, type Page } from "@playwright/test";
import { graph } from "./locators";

export const node = (page: Page, name: string) => graph(page).getByTitle(name, { exact: true });

export const wires = (page: Page, look: string) => page.locator(`[data-look=${look}]`);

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
