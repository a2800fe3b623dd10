import { expect, type Page } from "@playwright/test";
import { addPolicy, addUser, row } from "../support/access";
import { pick } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, dialog, fact, field, tab, title, toast } from "../support/locators";
import { mutate } from "../support/mutate";
import { test } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

async function save(page: Page, name: string) {
  await button(page.getByRole("dialog"), "Save").click();
  await expect(toast(page, `Saved ${name}`).last()).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function chooseFor(page: Page, user: string, action: string) {
  await button(page, `More actions for ${user}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("a role reaches a new user through a group", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/search");
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Administration" }).click();

  await tab(page, "Roles").click();
  await expect(row(page, "Steward")).toContainText("Built in");
  await expect(row(page, "Steward").getByRole("button")).toHaveCount(0);
  await button(page, "New role").click();
  await field(page, "Name").fill("viewer");
  await expect(page.getByText("The name is taken")).toBeVisible();
  await field(page, "Name").fill("Tagger");
  await page.getByRole("checkbox", { name: "Tag", exact: true }).check();
  await expectSoundPage(page);
  await save(page, "Tagger");
  await expect(row(page, "Tagger")).toContainText("See, Tag");
  await button(page, "Edit Tagger").click();
  await field(page, "Description").fill("Marks personal data");
  await save(page, "Tagger");
  await expect(row(page, "Tagger")).toContainText("Marks personal data");

  await tab(page, "Groups").click();
  await button(page, "New group").click();
  await field(page, "Name").fill("Privacy");
  await pick(page, "Roles", "Tagger");
  await save(page, "Privacy");

  await tab(page, "Users").click();
  await button(page, "New user").click();
  await field(page, "Name").fill("ann");
  await field(page, "Password").fill(shop.password);
  await pick(page, "Groups", "Privacy");
  await expectSoundPage(page);
  await save(page, "ann");
  await expect(row(page, "ann")).toContainText("Tagger, Viewer");
  await expect(row(page, "ann")).toContainText("In Privacy");

  await tab(page, "Roles").click();
  await button(page, "Delete Tagger").click();
  await button(dialog(page, "Delete Tagger?"), "Delete").click();
  await expect(page.getByText("The change was not made")).toBeVisible();
});

test("resets a user's password, revokes their token and disables them", async ({ page, shop }) => {
  const ann = await addUser(shop, "ann", "viewer");
  await openSignedIn(page, ann, "/admin");
  await expect(page.getByText("Only administrators see these pages.")).toBeVisible();
  await page.request.post(`${shop.url}/graphql`, {
    headers: { "X-Requested-With": "gazetteer" },
    data: { query: 'mutation { apiTokenCreate(name: "nightly") { userErrors { message } } }' },
  });

  await openSignedIn(page, shop, "/admin?q=ann");
  await expect(page.getByRole("list", { name: "Users" }).getByRole("listitem")).toHaveCount(1);
  await chooseFor(page, "ann", "API tokens");
  await button(page, "Revoke nightly").click();
  await button(dialog(page, "Revoke nightly?"), "Revoke").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  await button(dialog(page, "API tokens of ann"), "Close").click();

  await chooseFor(page, "ann", "Reset password");
  await field(page, "New password").fill("another password");
  await save(page, "ann");
  await chooseFor(page, "ann", "Disable");
  await button(dialog(page, "Disable ann?"), "Disable").click();
  await expect(row(page, "ann")).toContainText("Disabled");
  await chooseFor(page, "ann", "Enable");
  await expect(row(page, "ann")).not.toContainText("Disabled");

  await openSignedIn(page, { ...ann, password: "another password" }, "/search");
  await expect(title(page)).toHaveText("Search");
});

test("a policy reads as a sentence, explains a refusal, and is switched off", async ({
  page,
  shop,
}) => {
  await addUser(shop, "ann", "viewer");
  await openSignedIn(page, shop, "/admin/policies");
  await button(page, "New policy").click();
  await field(page, "Name").fill("Hide PII");
  await pick(page, "Tags, propagated too", "PII");
  await pick(page, "Domains", "Sales");
  await page
    .getByRole("group", { name: "Except" })
    .getByRole("combobox", { name: "Roles" })
    .fill("Stew");
  await page.getByRole("option", { name: "Steward" }).click();
  await expectSoundPage(page);
  await save(page, "Hide PII");
  await expect(row(page, "Hide PII")).toContainText(
    "Forbids everyone (except the role “Steward”) to see anything that is tagged “PII” and is in the domain “Sales”.",
  );
  await expectSoundPage(page);

  await tab(page, "Explain access").click();
  await pick(page, "User", "ann");
  await page.getByRole("combobox", { name: "Entity" }).fill("email");
  await page.getByRole("option", { name: "buyers.email" }).click();
  await expect(page.getByRole("heading", { name: "Not allowed" })).toBeVisible();
  await expectSoundPage(page);
  await fact(page, "Policy").getByRole("link", { name: "Hide PII" }).click();

  await page.getByRole("switch", { name: "Hide PII is in force" }).press("Space");
  await expect(row(page, "Hide PII")).toContainText("Disabled");
  await page.goBack();
  await expect(fact(page, "Why")).toContainText("One of their roles allows it");

  await tab(page, "Policies").click();
  await button(page, "Edit Hide PII").click();
  await page.getByRole("dialog").getByText("Mask", { exact: true }).click();
  await pick(page, "Values to mask", "descriptions");
  await save(page, "Hide PII");
  await expect(row(page, "Hide PII")).toContainText(
    "Masks descriptions of anything that is tagged",
  );
  await button(page, "Delete Hide PII").click();
  await button(dialog(page, "Delete Hide PII?"), "Delete").click();
  await expect(page.getByText("No policies")).toBeVisible();
});

test("an operator adds an account, whose administrator sees no others", async ({ page, shop }) => {
  await openSignedIn(page, shop, "/admin/accounts");
  await button(page, "New account").click();
  await field(page, "Name").fill("Larkfield");
  await field(page, "Its first administrator").fill("lark");
  await field(page, "Password").fill(shop.password);
  await save(page, "Larkfield");
  await button(page, "Edit Larkfield").click();
  await field(page, "Most catalogs").fill("3");
  await save(page, "Larkfield");
  await expect(row(page, "Larkfield")).toContainText("Catalogs: at most 3");

  await openSignedIn(page, { url: shop.url, user: "lark", password: shop.password }, "/admin");
  await expect(page.getByRole("list", { name: "Users" }).getByRole("listitem")).toHaveCount(1);
  await expect(tab(page, "Accounts")).toBeHidden();
  await expect(tab(page, "Status")).toBeHidden();
});

test("the security log is filtered and paged", async ({ page, shop }) => {
  await addPolicy(shop, "Watch", "effect: LOG, disabled: true");
  for (let number = 0; number < 55; number++) await mutate(shop, `groupSave(name: "g${number}")`);
  await openSignedIn(page, shop, "/admin/log");
  const events = page.locator("tbody tr");
  await expect(events).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(events.filter({ hasText: "Watch" })).toHaveCount(1);

  await page.getByRole("combobox", { name: "Event" }).selectOption("Policy changed");
  await expect(events).toHaveCount(1);
  await page.getByRole("textbox", { name: "Exact user name" }).fill("nobody");
  await button(page, "Clear the filters").click();
  await expect(page.getByRole("textbox", { name: "Exact user name" })).toHaveValue("");
  await expect(events).toHaveCount(50);
});
