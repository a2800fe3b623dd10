import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { chooseAction, chooseFile, pick, undo } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, dialog, fact, title, toast, treeItem } from "../support/locators";
import { openAsset, test } from "../support/shop";

const breadcrumb = (page: Page) =>
  page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link");

const expectOnlyAtLevel = (page: Page, name: string, level: number) =>
  expect(treeItem(page, name)).toHaveAttribute("aria-level", String(level));

async function create(page: Page, kind: string, name: string) {
  await button(page, "New").click();
  await page.getByRole("menuitem", { name: `New ${kind}` }).click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText(name);
}

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("a word leads to its term, and the term to its assets", async ({ page, demoServer }) => {
    await openSignedIn(page, demoServer, "/search?q=净收入");
    await page
      .getByRole("link", { name: /^(净收入|Net revenue)/ })
      .first()
      .click();
    await expect(title(page)).toHaveText("净收入");
    await expect(treeItem(page, "净收入")).toHaveAttribute("aria-selected", "true");
    await expect(page.getByRole("link", { name: "另见：毛利" })).toBeVisible();
    await page
      .getByRole("table", { name: "关联资产" })
      .getByRole("link", { name: "net_revenue_cny" })
      .first()
      .click();
    await expect(title(page)).toHaveText("net_revenue_cny");
    await expect(fact(page, "术语")).toContainText("净收入");
  });

  test("the tree's filter takes pinyin", async ({ page, demoServer }) => {
    await openSignedIn(page, demoServer, "/glossary");
    await page.getByRole("textbox", { name: "筛选术语" }).fill("kedanjia");
    await page.getByRole("list", { name: "匹配的术语" }).getByRole("link").first().click();
    await expect(title(page)).toHaveText("客单价");
  });
});

test("a moved term never stands in two folders, though one is slow to answer", async ({
  page,
  shop,
}) => {
  await openSignedIn(page, shop, "/glossary");
  await expect(treeItem(page, "Reach")).toBeVisible();
  await create(page, "category", "Marketing");
  const target = page.url().split("/").at(-1);
  const targetHasIt = page.waitForResponse(async (response) => {
    const asked = response.request().postData() ?? "";
    const isOfTarget = asked.includes("GlossaryFolder") && asked.includes(`${target}`);
    return isOfTarget && (await response.text()).includes("Reach");
  });
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/graphql", async (route) => {
    const asked = route.request().postData() ?? "";
    if (asked.includes("GlossaryFolder") && !asked.includes(`${target}`)) await released;
    await route.continue();
  });

  await treeItem(page, "Reach").dragTo(treeItem(page, "Marketing"));
  await targetHasIt;
  await expect(toast(page, "Moved Reach")).toBeVisible();
  await expectOnlyAtLevel(page, "Reach", 2);
  release();
  await expectOnlyAtLevel(page, "Reach", 3);
});

test("a term is moved by dragging, and by the keyboard", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/glossary");
  await expect(treeItem(page, "Reach")).toBeVisible();
  await create(page, "category", "Marketing");
  await treeItem(page, "Reach").dragTo(treeItem(page, "Marketing"));
  await expectOnlyAtLevel(page, "Reach", 3);
  await undo(page, "Moved Reach to Marketing");
  await expectOnlyAtLevel(page, "Reach", 2);

  await create(page, "glossary", "Finance");
  await treeItem(page, "Marketing").focus();
  await page.keyboard.press("ArrowDown");
  await expect(treeItem(page, "Reach")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.press("m");
  await pick(page, "Find a category or glossary", "Finance");
  await expect(breadcrumb(page)).toHaveText(["Glossary", "Finance"]);

  await treeItem(page, "Marketing").dragTo(treeItem(page, "Finance"));
  await treeItem(page, "Marketing").click();
  await expect(title(page)).toHaveText("Marketing");
  await expect(breadcrumb(page)).toHaveText(["Glossary", "Finance"]);
});

test("a new term becomes a metric with a relation and a new name", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/glossary");
  await expect(treeItem(page, "Reach")).toBeVisible();
  await create(page, "term", "Reach rate");
  await button(page, "Edit").click();
  await page.getByLabel("Formula").fill("Reach ÷ buyers");
  await pick(page, "Authority", "buyers.email");
  await page.getByLabel("Status").selectOption("Approved");
  await button(page, "Save").click();
  await expect(fact(page, "Authority")).toContainText("buyers.email");

  await button(page, "Add a relation").click();
  await page.getByRole("combobox", { name: "Relation" }).selectOption("Is a kind of");
  await pick(page, "The other term", "Reach");
  await button(page, "Add").click();
  await chooseAction(page, "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Reach");
  await page.keyboard.press("Enter");
  await expect(dialog(page, "Rename").getByRole("alert")).toContainText("The name is taken");
  await page.getByRole("textbox", { name: "Name" }).fill("Coverage");
  await page.keyboard.press("Enter");
  await expect(treeItem(page, "Coverage")).toBeVisible();

  await page.getByRole("region", { name: "Summary" }).getByRole("link", { name: "Reach" }).click();
  await page.getByRole("link", { name: "Has the kind: Coverage" }).hover();
  await button(page, "Remove the relation with Coverage").click();
  await expect(page.getByText("No related terms yet")).toBeVisible();
});

test("a term is assigned to all hits of a search, and taken off some", async ({ page, shop }) => {
  await openAsset(page, shop, "Reach@Trade");
  const assets = page.getByRole("table", { name: "Assets with this term" }).getByRole("rowheader");
  await button(page, "Assign to assets").click();
  await page.keyboard.type("email");
  await page.getByRole("checkbox", { name: "All 2 that were found" }).check();
  await button(page, "Assign to 2 assets").click();
  await button(page, "Assign the term").click();
  await expect(assets).toHaveCount(3);

  await page.getByText("Column 2").click();
  await expect(assets).toHaveCount(2);
  await page.getByRole("checkbox", { name: "Choose all" }).check();
  await button(page, "Take it off 2").click();
  await button(page, "Clear the filters").click();
  await expect(assets).toHaveText(["buyers"]);
  await undo(page, "Took off the term");
  await expect(assets).toHaveCount(3);
});

test("deleting a term says what loses it, and can be undone", async ({ page, shop }) => {
  await openAsset(page, shop, "Reach@Trade");
  await chooseAction(page, "Delete");
  await expect(dialog(page, "Delete Reach?")).toContainText("1 asset loses a term.");
  await button(page, "Delete").click();
  await expect(title(page)).toHaveText("Trade");
  await expect(treeItem(page, "Reach")).toBeHidden();
  await undo(page, "Deleted Reach");
  await treeItem(page, "Reach").click();
  await expect(page.getByRole("rowheader")).toHaveText(["buyers"]);

  await create(page, "category", "Old words");
  await treeItem(page, "Reach").dragTo(treeItem(page, "Old words"));
  await expectOnlyAtLevel(page, "Reach", 3);
  await treeItem(page, "Old words").press("Delete");
  await button(page, "Delete").click();
  await expectOnlyAtLevel(page, "Reach", 2);
  await undo(page, "Deleted Old words");
  await expectOnlyAtLevel(page, "Reach", 3);
});

test("a glossary sheet is previewed, imported and exported", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/glossary");
  await button(page, "Import").click();
  const sheet =
    "术语表,术语,分类,定义\n物流,准时送达率,时效,按时送达的订单占比\n物流,单均运费,成本,每单的运费\n";
  await chooseFile(page, "物流.csv", sheet);
  const importing = dialog(page, "Import a sheet");
  await expect(importing.getByRole("row", { name: "准时送达率" }).first()).toBeVisible();
  expect(await shop.graphql('{ glossary(qualifiedName: "物流") { id } }')).toEqual({
    glossary: null,
  });
  await button(importing, "Import").click();
  await button(importing, "Done").click();

  await treeItem(page, "物流").click();
  await expect(page.getByRole("row", { name: "单均运费" })).toContainText("每单的运费");
  await button(page, "Sheet").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export as CSV" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("按时送达的订单占比");
});

test("a link that was cut short finds nothing, and offers a way on", async ({ page, shop }) => {
  for (const path of ["/glossary/01a2ae45-09f6", "/asset/01a2ae45-09f6"]) {
    await openSignedIn(page, shop, path);
    await expect(page.locator("[data-tone=empty]").getByRole("link")).toBeVisible();
    await expect(page.getByRole("main")).not.toContainText("GUID");
  }
});

test("on a phone, a long form keeps its buttons and options in sight", async ({ page, shop }) => {
  await page.setViewportSize({ width: 400, height: 600 });
  await openSignedIn(page, shop, "/search?q=Reach&role=TERM");
  await page.locator("[data-row-link]").click();
  await button(page, "Edit").click();
  await expect(button(page, "Save")).toBeInViewport();

  const authority = page.getByRole("combobox", { name: "Authority" });
  await authority.evaluate((input) => input.scrollIntoView({ block: "end" }));
  await authority.click();
  await expect(page.getByRole("listbox").getByRole("option").first()).toBeVisible();
  await expect(page.getByRole("listbox")).toBeInViewport({ ratio: 1 });
});
