import { expect, type Page } from "@playwright/test";
import { setAttributes } from "../support/catalog";
import { ATLAS_EXPORT } from "../support/environment";
import { openSignedIn, test } from "../support/fixtures";
import { details, graph, graphNodes, results, searchBox, tab, title } from "../support/locators";
import { Server } from "../support/server";

let server: Server;

test.beforeAll(async () => {
  server = await Server.start();
  await server.import(ATLAS_EXPORT);
});

test.afterAll(() => server.stop());

async function openTable(page: Page, name: string) {
  await openSignedIn(page, server, "/search");
  await searchBox(page).fill(name);
  await searchBox(page).press("Enter");
  await page.waitForURL(/q=/);
  await results(page).getByRole("link", { name, exact: true }).click();
  await expect(title(page)).toHaveText(name);
}

const node = (page: Page, name: string) => graph(page).getByTitle(name, { exact: true });

test("finds an imported table, opens it and follows its lineage", async ({ page }) => {
  await openTable(page, "employees_union");
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("hr");
  await expect(page.getByRole("rowheader")).toHaveCount(4);
  await expect(page.getByRole("main")).not.toContainText("hive_");

  await tab(page, "Lineage").click();
  await expect(graphNodes(page)).toHaveCount(4);
  const lefts = [];
  for (const name of ["/hive_data/employee", "employees1", "employees_union"]) {
    lefts.push((await node(page, name).boundingBox())?.x ?? Number.NaN);
  }
  expect(lefts).toEqual([...new Set(lefts)].sort((a, b) => a - b));

  await node(page, "employees1").click();
  await details(page).getByRole("button", { name: "links it with employees_union" }).click();
  await expect(details(page).locator("pre")).toContainText("union all select * from employees2");

  await details(page).getByRole("link", { name: "employees1", exact: true }).click();
  await expect(title(page)).toHaveText("employees1");
});

test("the import page previews an archive, and finds nothing new in it", async ({ page }) => {
  await openSignedIn(page, server, "/import");
  await page.getByLabel("Choose a file").setInputFiles(ATLAS_EXPORT);
  await expect(page.getByText("The catalog already has all of this.")).toBeVisible();
  await expect(page.getByRole("list", { name: "What the file holds" })).toContainText("Table");
  await expect(page.getByRole("main")).not.toContainText("hive_");
});

test("lists columns by position, though the archive has them shuffled", async ({ page }) => {
  await openTable(page, "employees_union");
  await expect(page.getByRole("rowheader")).toHaveText(["id", "name", "city", "state"]);
});

test("says where lineage is cut, and expands there without moving the node", async ({ page }) => {
  await openTable(page, "employees_union");
  await tab(page, "Lineage").click();
  await page.getByRole("combobox", { name: "Depth" }).selectOption("1");
  await expect(graph(page)).toContainText("3 assets drawn · cut off in 2 places");

  const before = await node(page, "employees1").boundingBox();
  await page.getByRole("button", { name: "Show 1 more upstream of employees1" }).click();
  await expect(graph(page)).toContainText("4 assets drawn · cut off in 1 place");
  const after = await node(page, "employees1").boundingBox();
  expect(after?.x).toBeCloseTo(before?.x ?? Number.NaN, 0);
  expect(after?.y).toBeCloseTo(before?.y ?? Number.NaN, 0);

  await page.reload();
  await expect(node(page, "/hive_data/employee")).toBeVisible();
});

test("shows jobs on request, and only the chosen direction", async ({ page }) => {
  await openTable(page, "employees1");
  await tab(page, "Lineage").click();
  await expect(graphNodes(page)).toHaveCount(3);
  await graph(page).getByRole("switch", { name: "Jobs" }).click();
  await expect(graphNodes(page)).toHaveCount(5);
  await graph(page).getByText("Downstream", { exact: true }).click();
  await expect(graphNodes(page)).toHaveCount(3);
  await expect(node(page, "/hive_data/employee")).toBeHidden();
});

test("lights a column's path, and keeps it in the address", async ({ page }) => {
  await openTable(page, "employees_union");
  await page.getByRole("link", { name: "Lineage of city: 2 upstream, 0 downstream" }).click();
  await page.waitForURL(/selected=/);
  await page.reload();
  await expect(node(page, "employees_union.city")).toHaveAttribute("aria-pressed", "true");
  await expect(graph(page).locator("button[data-lit]")).toHaveText(["city", "city", "city"]);
  await expect(details(page)).toContainText("employees2.city");
});

test("a Hive column's comment is its description, and is found by search", async ({ page }) => {
  const comment = "Completed years at the last payroll anniversary";
  const column = { type: "hive_column", qualifiedName: "hr.us_employees.age@cl1" };
  await setAttributes(server, column, { comment });

  await openTable(page, "us_employees");
  await expect(page.getByRole("row", { name: /^age/ })).toContainText(comment);

  await searchBox(page).fill("anniversary");
  await searchBox(page).press("Enter");
  await expect(results(page)).toHaveCount(1);
  await expect(results(page)).toContainText(comment);
  await results(page).getByRole("link", { name: "age" }).click();
  await expect(title(page)).toHaveText("age");
  await expect(page.getByText(comment)).toBeVisible();
});
