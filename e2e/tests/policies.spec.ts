import { expect } from "@playwright/test";
import { addPolicy, addUser, within } from "../support/access";
import { setAttributes } from "../support/catalog";
import { openSignedIn } from "../support/fixtures";
import { button, columnRow, details, graph, graphNodes, tab, title } from "../support/locators";
import { mutate } from "../support/mutate";
import { idOf, test } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

test("a hidden table is a restricted node, and the source of no tag", async ({ page, shop }) => {
  await addPolicy(shop, "Hide", `effect: DENY, actions: [SEE], ${within("shop.customers")}`);
  const ann = await addUser(shop, "ann", "viewer");
  await openSignedIn(page, ann, `/asset/${await idOf(shop, "shop.buyers")}`);
  await columnRow(page, "email").getByRole("button", { name: /PII/ }).click();
  await expect(page.getByText("It came from something that you may not see.")).toBeVisible();
  await page.keyboard.press("Escape");

  await tab(page, "Lineage").click();
  await graphNodes(page).filter({ hasText: "Restricted" }).click();
  await expect(details(page)).toContainText("something here that you may not see");
  await expect(details(page).getByRole("link")).toHaveCount(0);
  await expect(graph(page)).not.toContainText("customers");
  await expectSoundPage(page);
  await details(page)
    .getByRole("listitem")
    .filter({ hasText: "buyers" })
    .getByRole("button")
    .last()
    .click();
  await expect(details(page)).toContainText("You may not see the job that makes this step.");
  await expect(details(page).getByRole("link")).toHaveText(["buyers"]);
});

test("a masked value says so, and cannot be edited", async ({ page, shop }) => {
  const job = await idOf(shop, "load_buyers");
  await setAttributes(shop, { id: job }, { code: "insert into buyers select * from customers" });
  await addPolicy(shop, "Mask", 'effect: MASK, attributes: ["$description", "$code"]');
  const ann = await addUser(shop, "ann", "editor");

  await openSignedIn(page, ann, `/asset/${await idOf(shop, "shop.customers")}`);
  await expect(columnRow(page, "email")).toContainText("Masked");
  await expect(page.getByRole("button", { name: /description/ })).toHaveCount(0);
  await expectSoundPage(page);

  await page.goto(`${shop.url}/asset/${job}`);
  await expect(tab(page, "Code")).toHaveAttribute("aria-current", "page");
  await expect(page.getByText("Masked")).toHaveCount(2);
  await page.goto(`${shop.url}/edit/${job}`);
  await expect(page.getByText("Masked").first()).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Description", exact: true })).toBeHidden();
});

test("controls follow what may be done to each entity", async ({ page, shop }) => {
  await mutate(shop, 'roleSave(name: "reader", actions: [SEE])');
  await addPolicy(shop, "Tagging", `effect: ALLOW, actions: [TAG], ${within("shop.buyers")}`);
  const ann = await addUser(shop, "ann", "reader");
  const adding = page.getByRole("button", { name: /^Add a tag/ });

  await openSignedIn(page, ann, `/asset/${await idOf(shop, "shop.buyers")}`);
  await expect(adding).toHaveCount(2);
  await expect(page.getByRole("button", { name: /description/ })).toHaveCount(0);
  await button(page, "More actions").click();
  await expect(page.getByRole("menuitem")).toHaveCount(1);

  await page.goto(`${shop.url}/asset/${await idOf(shop, "shop.customers")}`);
  await expect(columnRow(page, "email")).toBeVisible();
  await expect(adding).toHaveCount(0);
});

for (const [role, count] of [
  ["editor", 0],
  ["steward", 1],
] as const) {
  test(`the role ${role} ${count ? "edits" : "only reads"} a term`, async ({ page, shop }) => {
    const user = await addUser(shop, "ann", role);
    await openSignedIn(page, user, `/glossary/${await idOf(shop, "Reach@Trade")}`);
    await expect(title(page)).toHaveText("Reach");
    await expect(button(page, "Edit")).toHaveCount(count);
  });
}
