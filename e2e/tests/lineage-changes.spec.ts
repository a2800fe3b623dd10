import { expect } from "@playwright/test";
import { pick } from "../support/actions";
import { agree, takeBack } from "../support/answers";
import { clickWire, node, wires } from "../support/graph";
import { button, details, graph, tab } from "../support/locators";
import { mutate } from "../support/mutate";
import { chain, table, test } from "../support/pipeline";

test("a source column is tagged; three hops down one sees the tag, sees why, and blocks it", async ({
  page,
  plant,
}) => {
  await plant.add(chain(["signups", "members", "buyers", "mailing"], "email"));
  await mutate(
    plant.server,
    'typesCreate(types: [{ name: "Personal", category: CLASSIFICATION }])',
  );

  await plant.open(page, "signups.email");
  await page.getByRole("button", { name: /^Add a tag to/ }).click();
  await pick(page, "Find a tag", "Personal");
  await button(page, "Add the tag").click();
  await agree(page, /Personal/, "Add the tag");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await plant.open(page, "mailing");
  await page
    .getByRole("row", { name: "email" })
    .getByRole("button", { name: "Personal, propagated" })
    .click();
  const why = page.getByRole("dialog");
  await expect(why.getByRole("listitem")).toContainText([
    "signups.email",
    "members.email",
    "buyers.email",
    "mailing.email",
  ]);
  await why.getByRole("link", { name: "Show in lineage" }).click();
  await expect(wires(page, "carried")).toHaveCount(3);

  await clickWire(page, await plant.idOf("members.email"), await plant.idOf("buyers.email"));
  await button(page, "Block Personal from signups.email").click();
  await expect(page.getByRole("dialog")).toContainText("mailing.email");
  await agree(page, "Block Personal on this step?", "Block");
  await expect(wires(page, "carried")).toHaveCount(1);
  await expect(wires(page, "blocked")).toHaveCount(1);
  await expect(details(page)).toContainText("Blocked here");
  expect(await plant.read("mailing.email", "classifications { typeName }")).toEqual({
    classifications: [],
  });

  await button(page, "Unblock Personal from signups.email").click();
  await agree(page, "Let Personal through again?", "Unblock");
  await expect(wires(page, "carried")).toHaveCount(3);
  await button(page, "End the overlay").click();
  await expect(wires(page, "carried")).toHaveCount(0);
  await button(page, "Overlay a tag").click();
  await pick(page, "Overlay a tag", "Personal");
  await expect(graph(page)).toContainText("have Personal");
});

test("lineage is added by hand, removed, and brought back with Undo", async ({ page, plant }) => {
  await plant.add(table("budget"), table("forecast"));
  await plant.open(page, "forecast");
  await tab(page, "Lineage").click();
  await button(page, "Add lineage by hand").click();
  await pick(page, "Its data comes from", "budget");
  await page.getByRole("textbox", { name: "Name of the step" }).fill("Monthly upload");
  await button(page, "Add the link").click();
  await expect(node(page, "budget")).toBeVisible();

  await details(page).getByRole("button", { name: "links it with budget" }).click();
  await expect(details(page)).toContainText("Monthly upload");
  await button(page, "Remove this link").click();
  await expect(node(page, "budget")).toBeHidden();
  await takeBack(page, "The link is removed");
  await expect(node(page, "budget")).toBeVisible();
});

test("a job that is there gains an input, and loses another", async ({ page, plant }) => {
  await plant.add(chain(["prices", "quotes"]), table("rates"));
  await plant.open(page, "quotes", "/lineage");
  await button(page, "Edit lineage").click();
  await pick(page, "Its data comes from", "rates");
  await page.getByRole("radio", { name: "A job in the catalog" }).check();
  await pick(page, "Job", "load_quotes");
  await button(page, "Add the link").click();
  await expect(node(page, "rates")).toBeVisible();
  await takeBack(page, "The link is added");
  await expect(node(page, "rates")).toBeHidden();
  await expect(node(page, "prices")).toBeVisible();

  await clickWire(page, await plant.idOf("prices"), await plant.idOf("quotes"));
  await button(page, "Remove this link").click();
  await page.getByRole("menuitem", { name: "The job does not read prices" }).click();
  await expect(graph(page)).toContainText("No other data is linked to this");
});

test("a tag that only columns hold leads from the tables to its spread", async ({
  page,
  plant,
}) => {
  await plant.add(chain(["cards", "charges"], "number"));
  await mutate(
    plant.server,
    'typesCreate(types: [{ name: "Secret", category: CLASSIFICATION }, { name: "Vital", category: CLASSIFICATION }])',
  );
  await mutate(
    plant.server,
    'entitiesClassify(entities: [{ qualifiedName: "cards.number" }], classifications: [{ type: "Secret" }, { type: "Vital" }])',
  );
  await plant.open(page, "charges", "/lineage?tag=Secret");
  await expect(graph(page)).toContainText("2 assets here have Secret in their columns");
  await button(page, "Show how it spreads").click();
  await expect(wires(page, "carried")).toHaveCount(1);

  await button(page, "End the overlay").click();
  await expect(graph(page).getByRole("img", { name: "Also tagged" })).toHaveText([/\+1$/, /\+1$/]);
});

test("blocking a tag is suggested only where it can be done", async ({ page, plant }) => {
  await plant.add(chain(["vaults", "audits"]));
  await mutate(plant.server, 'typesCreate(types: [{ name: "Sealed", category: CLASSIFICATION }])');
  await mutate(
    plant.server,
    'entitiesClassify(entities: [{ qualifiedName: "vaults" }], classifications: [{ type: "Sealed" }])',
  );
  const notice = graph(page).getByText("2 assets here have Sealed");
  await plant.open(page, "audits", "/lineage?tag=Sealed");
  await expect(notice).toContainText("click a line to block it");
  await plant.open(page, "audits", `/lineage?tag=Sealed&asOf=${new Date().toISOString()}`);
  await expect(notice).toHaveText("2 assets here have Sealed");
});
