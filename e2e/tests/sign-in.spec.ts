import { expect, type Page } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { searchBox, title } from "../support/locators";

async function submitPassword(page: Page, password: string) {
  await page.getByLabel("User name").fill("admin");
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("refuses a wrong password, then leads to the page asked for", async ({
  page,
  emptyServer,
}) => {
  await page.goto(`${emptyServer.url}/search?q=orders`);
  await submitPassword(page, "not the password");
  await expect(page.getByRole("alert")).toHaveText("That user name and password do not match.");

  await submitPassword(page, emptyServer.password);
  await expect(searchBox(page)).toHaveValue("orders");
  const readableByScripts = await page.evaluate(
    () => document.cookie + JSON.stringify(localStorage),
  );
  const [cookie] = await page.context().cookies();
  expect(cookie?.httpOnly).toBe(true);
  expect(readableByScripts).not.toContain(cookie?.value);
});

test("signing out locks the catalog again", async ({ page, emptyServer }) => {
  await openSignedIn(page, emptyServer, "/search");
  await page.getByRole("button", { name: "Account", exact: true }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(title(page)).toHaveText("Sign in");
  await page.goto(emptyServer.url);
  await expect(title(page)).toHaveText("Sign in");
});

test("a lost session leads to sign-in and back", async ({ page, emptyServer, expectedErrors }) => {
  expectedErrors.push(/status of 401/);
  await openSignedIn(page, emptyServer, "/search");
  await expect(page.getByText("The catalog is empty")).toBeVisible();
  await page.context().clearCookies();
  await searchBox(page).fill("orders");
  await submitPassword(page, emptyServer.password);
  await expect(searchBox(page)).toHaveValue("orders");
});

test("the demo's link signs in, and leaves no token behind", async ({ page, demoServer }) => {
  await page.goto(await demoServer.printed(/http:\S+\/sign-in#token=\S+(?=\s)/));
  await expect(page.getByRole("button", { name: "Account", exact: true })).toBeVisible();
  expect(page.url()).not.toMatch(/sign-in|token/);
});

test("a bad link says so, and offers the form", async ({ page, emptyServer }) => {
  await page.goto(`${emptyServer.url}/sign-in#token=stale`);
  await expect(page.getByRole("alert")).toContainText("This link no longer works");
  await expect(page).toHaveURL(`${emptyServer.url}/sign-in`);
});

test("offers single sign-on where the server has it, and tells why it failed", async ({
  page,
  emptyServer,
}) => {
  const singleSignOn = page.getByRole("link", { name: "Use single sign-on" });
  await page.goto(`${emptyServer.url}/sign-in?error=UNAVAILABLE`, { waitUntil: "networkidle" });
  await expect(page.getByRole("alert")).toContainText("The sign-on provider cannot be reached.");
  await expect(singleSignOn).toBeHidden();

  await page.route("**/graphql", (route) =>
    route.request().postDataJSON().operationName === "SingleSignOnPath"
      ? route.fulfill({ json: { data: { singleSignOnPath: "/sign-in/oidc" } } })
      : route.continue(),
  );
  await page.goto(`${emptyServer.url}/catalogs/sales/search?q=orders`);
  const next = new URLSearchParams({ next: "/catalogs/sales/search?q=orders" });
  await expect(singleSignOn).toHaveAttribute("href", `/sign-in/oidc?${next}`);
});
