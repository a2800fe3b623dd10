import { expect, type Page } from "@playwright/test";
import { agree, takeBack } from "../support/answers";
import { openSignedIn } from "../support/fixtures";
import { button, title, treeItem } from "../support/locators";
import { table, test } from "../support/pipeline";

async function create(page: Page, action: string, name: string) {
  await button(page, action).click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await button(page.getByRole("dialog"), "Create").click();
  await expect(title(page)).toHaveText(name);
}

test("a subdomain is filled by a rule, whose preview says what it fits", async ({
  page,
  plant,
}) => {
  await plant.add(table("crm_leads"), table("crm_calls"), table("erp_bills"));
  await openSignedIn(page, plant.server, "/domains");
  await create(page, "New domain", "Commerce");
  await create(page, "New subdomain", "Prospects");

  await button(page, "New rule").click();
  await page.getByRole("textbox", { name: "Pattern" }).fill("crm_*");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("It fits 2 assets");
  await button(page, "Save").click();
  await agree(page, "Apply this rule?", "Apply");
  const assets = page.getByRole("table", { name: "Assets" }).getByRole("rowheader");
  await expect(assets).toHaveText(["crm_leads", "crm_calls"]);
  await expect(page.getByRole("treeitem", { name: "Commerce" })).toHaveText("Commerce 2");

  await button(page, "Edit crm_*").click();
  await page.getByRole("textbox", { name: "Pattern" }).fill("crm_l*");
  await button(page, "Save").click();
  await agree(page, "Apply this rule?", "Apply");
  await expect(assets).toHaveText(["crm_leads"]);

  await button(page, "Delete crm_l*").click();
  await agree(page, "Delete crm_l*?", "Delete");
  await expect(assets).toHaveCount(0);
  await takeBack(page, "Deleted crm_l*");
  await expect(assets).toHaveCount(1);
});

test("a layer is made, renamed, deleted, and brought back with Undo", async ({ page, plant }) => {
  await openSignedIn(page, plant.server, "/domains");
  await create(page, "New layer", "Bronze");
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Raw");
  await button(page, "Save").click();
  await expect(title(page)).toHaveText("Raw");

  await button(page, "Delete Raw").click();
  await agree(page, "Delete Raw?", "Delete");
  await expect(title(page)).toHaveText("Domains and layers");
  await takeBack(page, "Deleted Raw");
  await expect(page.getByRole("table", { name: "Layers" })).toContainText("Raw");
});

test("a domain has as many assets in the tree, on its page and on the map", async ({
  page,
  demoServer,
}) => {
  type Area = { assetCount: number; entity: { name: string } | null };
  const { dataMap } = await demoServer.graphql<{ dataMap: { areas: { nodes: Area[] } } }>(
    "{ dataMap(by: DOMAIN) { areas { nodes { assetCount entity { name } } } } }",
  );
  expect(dataMap.areas.nodes.length).toBeGreaterThan(1);
  await openSignedIn(page, demoServer, "/domains");
  for (const { entity, assetCount } of dataMap.areas.nodes) {
    if (!entity) continue;
    await treeItem(page, `${entity.name} ${assetCount}`).click();
    await expect(title(page)).toHaveText(entity.name);
    await expect(page.getByRole("table", { name: "Assets" })).toHaveAttribute(
      "aria-rowcount",
      `${assetCount + 1}`,
    );
  }
});
