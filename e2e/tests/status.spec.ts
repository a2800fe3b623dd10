import { expect, type Page } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";
import { button, fact, link, tab, title } from "../support/locators";
import { expectSoundPage } from "../support/soundPage";

const verdict = (page: Page) => page.getByRole("main").getByRole("status").getByRole("heading");

const refusal = (status: number, code: string, message: string) => ({
  status,
  json: { errors: [{ message, extensions: { code } }] },
});

const BUSY = refusal(503, "UNAVAILABLE", "the server is starting; try again shortly");
const STALLED = refusal(408, "INVALID_REQUEST", "the request's body stalled");

test("the status page follows the server, and says when it does not answer", async ({
  page,
  emptyServer,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(/ERR_FAILED|status of 503/);
  await openSignedIn(page, emptyServer, "/admin");
  await tab(page, "Status").click();
  await expect(verdict(page)).toHaveText("All is well");
  await expect(page.locator("tbody tr")).toHaveText([/Answers this page.*Ready/]);
  await expect(fact(page, "Kind")).toHaveText("SQLite");
  await expect(fact(page, "History is kept")).toHaveText("For ever");

  await page.route("**/graphql", (route) => route.fulfill(BUSY));
  await expect(page.getByText("the server is starting")).toBeVisible();
  await page.route("**/graphql", (route) => route.abort());
  await expect(verdict(page)).toHaveText("The server does not answer");
  await expect(fact(page, "Kind")).toHaveText("SQLite");
  await page.unrouteAll();
  await expect(verdict(page)).toHaveText("All is well");

  await page.route("**/graphql", () => {});
  await expect(verdict(page)).toHaveText("The server does not answer", { timeout: 30_000 });
});

test("the status page warns of what needs attention", async ({ page, emptyServer }) => {
  await page.route("**/graphql", async (route) => {
    if (route.request().postDataJSON().operationName !== "ServerStatus") return route.continue();
    const json = await (await route.fetch()).json();
    const status = json.data.serverStatus;
    const odd = {
      id: "odd",
      version: "9.9.9",
      isThisOne: false,
      hasSameKey: false,
      isReady: false,
    };
    status.replicas.push({ ...status.replicas[0], ...odd });
    Object.assign(status, { failedCommits: 2, failingDeliveries: 1 });
    await route.fulfill({ json });
  });
  await openSignedIn(page, emptyServer, "/admin/status");
  await expect(verdict(page)).toHaveText("4 things need attention");
  await expect(page.getByRole("status").getByRole("listitem")).toHaveText([
    /same --secret-key/,
    /2 commits have failed/,
    /1 webhook or Kafka topic/,
    /different versions.*9\.9\.9/,
  ]);
  await expect(page.locator("tbody tr").last()).toContainText(
    "Building its index Another secret key",
  );
  await expectSoundPage(page);
  await link(page, "See this catalog's webhooks").click();
  await expect(page).toHaveURL(`${emptyServer.url}/integrations/webhooks`);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a server that turns a request away is quoted", async ({
  page,
  emptyServer,
  expectedErrors,
}) => {
  expectedErrors.push(/status of (503|408)|the server is starting/);
  await page.route("**/graphql", (route) => route.fulfill(BUSY));
  await openSignedIn(page, emptyServer, "/import");
  await expect(page.getByRole("alert")).toContainText("the server is starting");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(title(page)).toHaveText("Import");

  await page.route("**/api/atlas/admin/export", (route) => route.fulfill(STALLED));
  await button(page, "Export").click();
  await button(page.getByRole("dialog"), "Export").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("body stalled");
});
