import { expect } from "@playwright/test";
import { test } from "../support/fixtures";
import { runQuery } from "../support/graphiql";

test("GraphiQL asks to sign in, then runs a query in that session", async ({
  page,
  demoServer,
}) => {
  await page.goto(`${demoServer.url}/graphiql`);
  await page.getByLabel("User name").fill(demoServer.user);
  await page.getByLabel("Password").fill(demoServer.password);
  await page.getByRole("button", { name: "Sign in" }).click();

  await expect(await runQuery(page)).toContainText(/"totalCount": [1-9]/);

  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await expect(page.getByRole("link", { name: "Query", exact: true })).toBeVisible();
  // A dialog injects a style, which the content security policy must let through.
  await page.getByRole("button", { name: "Open settings dialog" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});
