import { expect, type Page } from "@playwright/test";
import { pick } from "../support/actions";
import { agree, takeBack } from "../support/answers";
import { openSignedIn } from "../support/fixtures";
import { node } from "../support/graph";
import { button, tab, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { chain, table, test } from "../support/pipeline";

const field = (page: Page, name: string) =>
  page.getByRole("textbox", { name, exact: true }).first();

async function startType(page: Page, category: string, name: string) {
  await button(page, "Define a type").first().click();
  await page.getByRole("menuitem", { name: new RegExp(`^${category}`) }).click();
  await expect(title(page)).toHaveText(`New ${category.toLowerCase()}`);
  await field(page, "Name").fill(name);
}

async function finishType(page: Page, name: string) {
  await button(page, "Create").click();
  await expect(title(page)).toHaveText(name);
}

async function fillAttribute(page: Page, number: number, name: string, holds: string) {
  const row = page.getByRole("group", { name: `Attribute ${number}` });
  if (!(await row.isVisible())) await button(page, "Add an attribute").click();
  await row.getByRole("textbox", { name: "Name" }).fill(name);
  await row.getByRole("combobox", { name: "Holds" }).selectOption(holds);
  return row;
}

test("a type is defined; one of it is created, found and linked into lineage", async ({
  page,
  plant,
}) => {
  await plant.add(table("sales_daily"));
  await openSignedIn(page, plant.server, "/");
  await page.getByRole("link", { name: "Types", exact: true }).click();
  await startType(page, "Entity type", "Report");
  await fillAttribute(page, 1, "pages", "Whole number");
  await finishType(page, "Report");

  await page.getByRole("link", { name: "New Report" }).click();
  await field(page, "Name").fill("Board pack");
  await page.getByRole("spinbutton", { name: "Pages" }).fill("12");
  await button(page, "Create").click();
  await expect(title(page)).toHaveText("Board pack");

  await page.goto(`${plant.server.url}/search?q=board`);
  await page.getByRole("main").getByRole("link", { name: "Board pack" }).first().click();
  await tab(page, "Lineage").click();
  await button(page, "Add lineage by hand").click();
  await pick(page, "Its data comes from", "sales_daily");
  await button(page, "Add the link").click();
  await expect(node(page, "sales_daily")).toBeVisible();
  expect(await plant.read("Board pack", 'upstreamCount pages: value(name: "pages")')).toEqual({
    upstreamCount: 1,
    pages: 12,
  });
});

test("every category of type is defined, and a form is made from them", async ({ page, plant }) => {
  await plant.add(table("contracts"));
  await openSignedIn(page, plant.server, "/types");
  await startType(page, "Choice list", "Tier");
  await field(page, "Value").fill("Gold");
  await finishType(page, "Tier");

  await startType(page, "Structure", "Window");
  await fillAttribute(page, 1, "hours", "Whole number");
  await finishType(page, "Window");

  await startType(page, "Aspect", "Audit");
  await fillAttribute(page, 1, "passed", "Yes or no");
  await finishType(page, "Audit");

  await startType(page, "Entity type", "Service");
  await fillAttribute(page, 1, "tier", "Tier");
  await fillAttribute(page, 2, "window", "Window");
  await fillAttribute(page, 3, "hosts", "List of…");
  await finishType(page, "Service");

  await startType(page, "Relationship", "service_storage");
  for (const [end, type, name] of [
    ["First type", "Service", "stores"],
    ["Second type", "DataSet", "services"],
  ] as const) {
    const row = page.getByRole("group", { name: end });
    await row.getByRole("combobox").selectOption(type);
    await row.getByRole("textbox", { name: "It calls the other end" }).fill(name);
  }
  await finishType(page, "service_storage");

  await page.goto(`${plant.server.url}/types/Service/new`);
  await field(page, "Name").fill("billing");
  await page.getByRole("combobox", { name: "Tier" }).selectOption("Gold");
  await page.getByRole("spinbutton", { name: "Hours" }).fill("4");
  const hosts = page.getByRole("group", { name: "Hosts" });
  await hosts.getByRole("button").click();
  await hosts.getByRole("textbox").fill("node-1");
  await pick(page, "Stores", "contracts");
  await button(page, "Create").click();
  await expect(title(page)).toHaveText("billing");
  const fields = `tier: value(name: "tier") window: value(name: "window") hosts: value(name: "hosts")
    related(name: "stores") { nodes { name } }`;
  expect(await plant.read("billing", fields)).toEqual({
    tier: "Gold",
    window: { hours: 4 },
    hosts: ["node-1"],
    related: { nodes: [{ name: "contracts" }] },
  });

  await page.goto(`${plant.server.url}/types/Service/new`);
  await field(page, "Name").fill("billing");
  await button(page, "Create").click();
  await expect(page.getByRole("alert")).toContainText("already exists");
});

test("an entity is renamed in its form, its columns follow, and Undo takes it back", async ({
  page,
  plant,
}) => {
  await plant.add(table("stock", "sku"));
  await openSignedIn(page, plant.server, `/edit/${await plant.idOf("stock")}`);
  await field(page, "Name").fill("inventory");
  await field(page, "Table type").fill("VIEW");
  await button(page, "Save").click();
  await expect(title(page)).toHaveText("inventory");
  const fields = 'parent { kind: value(name: "tableType") }';
  expect(await plant.read("inventory.sku", fields)).toEqual({ parent: { kind: "VIEW" } });
  await takeBack(page, "Saved inventory");
  expect(await plant.read("stock.sku", fields)).toEqual({ parent: { kind: null } });
});

test("unlinking a part asks first, because it deletes the part", async ({ page, plant }) => {
  await plant.add(table("parcels", "weight"));
  await openSignedIn(page, plant.server, `/edit/${await plant.idOf("parcels")}`);
  await button(page, "Remove parcels.weight").click();
  await button(page, "Save").click();
  await agree(page, "Delete 1 part?", "Save");
  await expect(title(page)).toHaveText("parcels");
  expect(await plant.read("parcels.weight", "id")).toBeNull();
});

test("a built-in type is extended, and a change that would break what is stored is refused", async ({
  page,
  plant,
}) => {
  await plant.add(table("anything"));
  await openSignedIn(page, plant.server, "/types/generic_table");
  await button(page, "Edit").click();
  await expect(page.getByRole("group", { name: "Attribute 5" })).toBeVisible();
  const row = await fillAttribute(page, 6, "costCentre", "Text");
  await row.getByRole("checkbox", { name: "Required" }).check();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("make it optional");
  await row.getByRole("checkbox", { name: "Required" }).uncheck();
  await button(page, "Save").click();
  await expect(page.getByRole("table", { name: "Attributes", exact: true })).toContainText(
    "costCentre",
  );
});

test("saving a type that someone else has changed asks first", async ({ page, plant }) => {
  const shared = (description: string) =>
    `(types: [{ name: "Shared", category: ENTITY, description: "${description}" }])`;
  await mutate(plant.server, `typesCreate${shared("First")}`);
  await openSignedIn(page, plant.server, "/types/Shared?form=edit");
  await field(page, "Description").fill("Mine");
  await mutate(plant.server, `typesUpdate${shared("Theirs")}`);
  await button(page, "Save").click();
  await agree(page, "Someone else has changed this type", "Replace it");
  await expect(title(page)).toHaveText("Shared");
  await expect(page.getByRole("main")).toContainText("Mine");
});

test("a viewer reads types and lineage, and is offered no way to change them", async ({
  page,
  plant,
}) => {
  await plant.add(chain(["seen", "read"]));
  const account = `name: "reader", password: "${plant.server.password}"`;
  await mutate(plant.server, `userCreate(${account}, roles: ["viewer"])`);
  await page.request.post(`${plant.server.url}/graphql`, {
    headers: { "X-Requested-With": "gazetteer" },
    data: { query: `mutation { signIn(${account}) { userErrors { message } } }` },
  });
  const id = await plant.idOf("read");
  const changes = page
    .getByRole("main")
    .getByText(/^(Edit|New .*|Define a type|Add the link|Save)$/);
  const textByPath = {
    "/types/generic_table?form=edit": "rowCount",
    "/domains": "Domains say which part",
    [`/asset/${id}/lineage?editing=on`]: "2 assets drawn",
    [`/edit/${id}`]: "Not allowed for your role",
  };
  for (const [path, text] of Object.entries(textByPath)) {
    await page.goto(plant.server.url + path);
    await expect(page.getByRole("main")).toContainText(text);
    await expect(changes).toHaveCount(0);
  }
});

test("the tree is filtered, and walked with the keyboard", async ({ page, plant }) => {
  await openSignedIn(page, plant.server, "/types");
  await page.getByRole("textbox", { name: "Filter the tree" }).fill("kafka_topic");
  await expect(page.getByRole("treeitem", { name: "Process" }).first()).toBeHidden();
  await page.getByRole("treeitem").first().focus();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("treeitem", { name: "Referenceable" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("Referenceable");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("treeitem", { name: "DataSet" })).toBeHidden();
});
