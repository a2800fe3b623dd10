import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { button, tab } from "../support/locators";
import { chain, job, table, test } from "../support/pipeline";

test("impact lists all that is downstream by distance, on the page and as CSV", async ({
  page,
  plant,
}) => {
  const readers = Array.from({ length: 300 }, (_, index) => `reader_${index}`);
  await plant.add(
    chain(["spring", "river"], "flow"),
    ...readers.map((name) => table(name)),
    job(["river"], readers),
  );
  await plant.open(page, "spring");
  await tab(page, "Impact").click();
  const rows = page.getByRole("table", { name: "What depends on it" }).getByRole("row");
  await expect(rows.nth(1).getByRole("rowheader")).toHaveText("river");
  await expect(rows.nth(1).getByRole("cell").first()).toHaveText("1");
  await expect(rows.nth(2).getByRole("cell").first()).toHaveText("2");

  await expect(async () => {
    await page.keyboard.press("End");
    await expect(page.locator("[aria-rowindex='302']")).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await rows.count()).toBeLessThan(80);

  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv.trim().split("\n")).toHaveLength(302);

  await page.getByRole("radiogroup", { name: "Level" }).getByText("Columns").click();
  await expect(page.getByRole("rowheader")).toHaveText(["river.flow"]);
  await page.getByRole("radiogroup", { name: "Direction" }).getByText("Upstream").click();
  await expect(page.getByRole("main")).toContainText("not known to depend on anything");
});
