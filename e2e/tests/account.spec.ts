import { expect } from "@playwright/test";
import { addUser, row } from "../support/access";
import { openSignedIn } from "../support/fixtures";
import { button, dialog, field, title } from "../support/locators";
import { test } from "../support/shop";
import { expectSoundPage } from "../support/soundPage";

test("a token's secret is shown once, and works until it is revoked", async ({ page, shop }) => {
  await openSignedIn(page, await addUser(shop, "ann", "editor"), "/search");
  await button(page, "Account").click();
  await expect(page.getByRole("menuitem", { name: "Administration" })).toBeHidden();
  await page.getByRole("menuitem", { name: "Your account and tokens" }).click();
  await button(page, "New token").click();
  await field(page, "Name").fill("nightly");
  await page.getByRole("checkbox", { name: "Export" }).check();
  await expect(page.getByText("Only in the catalog")).toBeHidden();
  await expectSoundPage(page);
  await button(page, "Create").click();

  const secret = await page.getByRole("textbox", { name: "Token" }).inputValue();
  const ask = () =>
    fetch(`${shop.url}/graphql`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${secret}` },
      body: JSON.stringify({ query: "{ allowedActions }" }),
    });
  expect(await (await ask()).json()).toEqual({ data: { allowedActions: ["SEE", "EXPORT"] } });
  await page.keyboard.press("Escape");
  await expect(row(page, "nightly")).toContainText("See, Export");
  await expect(row(page, "nightly")).toContainText("Valid until");

  await button(page, "Revoke nightly").click();
  await button(dialog(page, "Revoke nightly?"), "Revoke").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect((await ask()).status).toBe(401);
});

test("changing one's password leads to signing in with it", async ({
  page,
  shop,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 401/);
  await openSignedIn(page, await addUser(shop, "ann", "viewer"), "/account");
  await button(page, "Change password").click();
  await field(page, "Current password").fill(shop.password);
  await field(page, "New password").fill("another password");
  await field(page, "New password again").fill("a mistyped one");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("The two new passwords differ.");
  await field(page, "New password again").fill("another password");
  await page.keyboard.press("Enter");

  await expect(title(page)).toHaveText("Sign in");
  await page.getByLabel("User name").fill("ann");
  await page.getByLabel("Password").fill("another password");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("Your account and tokens");
});

test("a user who may only ingest is led to their tokens", async ({ page, shop }) => {
  await openSignedIn(page, await addUser(shop, "hook", "ingest"), "/");
  await expect(title(page)).toHaveText("You may not read this catalog");
  await expect(page.getByRole("navigation", { name: "Main" })).toBeHidden();
  await page.getByRole("link", { name: "Your account and tokens" }).click();
  await expect(page.getByText("No tokens")).toBeVisible();
  const denials = await shop.graphql(
    "{ securityLog(filter: { kind: DENIED }) { nodes { detail } } }",
  );
  expect(denials).toEqual({ securityLog: { nodes: [] } });
});
