import { expect } from "@playwright/test";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import { details, graphNodes } from "../support/locators";

test("arrows walk the graph, Enter selects and Esc lets go", async ({ page, demoServer }) => {
  const table = await findBusyTable(demoServer);
  await openSignedIn(page, demoServer, `/asset/${table.id}/lineage`);
  const root = page.locator(`[data-node="${table.id}"]`);
  await root.focus();
  await page.keyboard.press("ArrowLeft");
  await expect(root).not.toBeFocused();
  await page.keyboard.press("Enter");
  await expect(details(page).getByRole("button", { name: table.name }).first()).toBeVisible();
  await expect(page).toHaveURL(/selected=/);

  await page.keyboard.press("Escape");
  await expect(details(page)).toBeHidden();
  await expect(page).not.toHaveURL(/selected=/);
});

test("a layout worker that fails to load is reported", async ({
  page,
  demoServer,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  const table = await findBusyTable(demoServer);
  await page.route("**/elk-worker*", (route) => route.abort(), { times: 1 });
  await openSignedIn(page, demoServer, `/asset/${table.id}/lineage`);
  await expect(page.getByRole("alert")).toContainText("The graph could not be laid out");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(graphNodes(page).first()).toBeVisible();
});
