import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { findBusyTable } from "../support/catalog";
import { openSignedIn, test } from "../support/fixtures";
import type { Server } from "../support/server";
import { idOf } from "../support/shop";

/** Opens each kind of page in turn, and checks it once its content has arrived. */
async function visitEveryPage(page: Page, server: Server, check: () => Promise<void>) {
  const { id, parent, columns } = await findBusyTable(server);
  const column = columns.nodes.find((it) => it.upstreamCount > 0)?.id;
  const { search } = await server.graphql<{ search: { nodes: { id: string; code?: string }[] } }>(
    "{ search(filter: { roles: [JOB] }) { nodes { id code } } }",
  );
  const job = search.nodes.find(({ code }) => code)?.id;

  const term = await idOf(server, "Net revenue@Osmanthus Lane");
  const glossary = await idOf(server, "Osmanthus Lane");

  const contentByPath = {
    "/sign-in": "form",
    "/search?role=TABLE": "[data-row-link]",
    "/search?q=zzqqxxjj": "[data-tone=filtered]",
    "/no-such-page": "[data-tone=empty]",
    [`/asset/${id}`]: "tbody tr",
    [`/asset/${id}?tab=related`]: "[data-row-link]",
    [`/asset/${id}?tab=attributes`]: "dl",
    [`/asset/${id}?tab=history`]: "li time",
    [`/asset/${id}?tab=history&asOf=${new Date().toISOString()}`]: "li time",
    "/glossary": "h2 a",
    [`/glossary/${glossary}`]: "tbody tr",
    [`/glossary/${term}`]: "tbody tr",
    [`/glossary/${term}?tab=history&q=revenue`]: "li time",
    [`/asset/${column}?tab=derivation`]: "ol dl",
    "/sql": "[data-tone=empty]",
    [`/sql?${new URLSearchParams({ text: "create view v as select a + 1 as b from t; selct" })}`]:
      "[data-node]",
    [`/sql?${new URLSearchParams({ text: "drop table dim.dim_store_teahouse", tab: "impact" })}`]:
      "tbody tr",
    "/import": "input[type=file]",
    "/sources": "[data-tone=empty]",
    "/sources/new": "input[type=password]",
    "/integrations": "[data-tone=empty]",
    "/integrations/webhooks": "[data-tone=empty]",
    "/stewardship?report=NO_READER": "nav strong",
    "/stewardship/suggestions": "tbody tr",
    "/stewardship/twins": "tbody tr, [data-tone=empty]",
    "/stewardship/rules": "textarea",
    "/notices": "main h2",
    // The server is shared, and other tests leave tokens on it.
    "/account": "main li, [data-tone=empty]",
    "/admin": "main li",
    "/admin/groups": "main li, [data-tone=empty]",
    "/admin/roles": "main li",
    "/admin/policies": "main li, [data-tone=empty]",
    [`/admin/explain?user=admin&entity=${id}`]: "main dl",
    "/admin/workspaces": "main li, [data-tone=empty]",
    "/admin/catalogs": "main li",
    "/admin/accounts": "main li",
    "/admin/log": "tbody tr",
    "/admin/status": "tbody tr",
    "/catalogs/no-such-catalog/": "[role=option]",
    [`/asset/${parent?.id}`]: "[data-row-link]",
    [`/asset/${job}?tab=code`]: "pre",
    [`/asset/${id}/lineage?jobs=shown&selected=${id}`]: "[aria-pressed=true]",
    [`/asset/${id}/lineage?level=columns&depth=1&selected=${column}`]: "[aria-pressed=true]",
  };
  await openSignedIn(page, server, "/");
  for (const [path, content] of Object.entries(contentByPath)) {
    await test.step(path, async () => {
      await page.goto(server.url + path, { waitUntil: "networkidle" });
      await expect(page.locator(content).first()).toBeVisible();
      await check();
    });
  }
}

/** Broken by the markup of GraphiQL's own editors and tabs, which it gives no way to change. */
const GRAPHIQL_FAULTS = ["label", "nested-interactive", "scrollable-region-focusable"];

// Over forty pages, at several seconds each on a busy machine.
test.describe.configure({ timeout: 600_000 });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page, demoServer }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visitEveryPage(page, demoServer, async () => {
      await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
      await expectNoViolations(page);
    });
    await page.goto(`${demoServer.url}/graphiql`, { waitUntil: "networkidle" });
    await expect(page.getByRole("region", { name: "Query Editor" })).toContainText("search");
    await expectNoViolations(page, GRAPHIQL_FAULTS);
  });
}

test("no page scrolls sideways at 400 px", async ({ page, demoServer }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await visitEveryPage(page, demoServer, async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, page.url()).toBeLessThanOrEqual(400);
  });
});
