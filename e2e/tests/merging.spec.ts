import { expect } from "@playwright/test";
import { addUser } from "../support/access";
import { chooseAction } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { button, columnRow, dialog, field, link, tab, title, toast } from "../support/locators";
import { test } from "../support/scripts";
import type { Server } from "../support/server";
import { expectSoundPage } from "../support/soundPage";

const PRIMARY = "postgres://primary:5432";
const REPLICA = "postgres://replica:5432";

/** Reports a run that wrote `orders` on a host, and gives the id of the table that it makes. */
async function reportOrders(server: Server, host: string, ...columns: string[]) {
  const fields = columns.map((name) => ({ name, type: "int" }));
  const response = await fetch(`${server.url}/api/v1/lineage`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: server.authorization },
    body: JSON.stringify({
      eventType: "COMPLETE",
      eventTime: new Date().toISOString(),
      run: { runId: crypto.randomUUID() },
      job: { namespace: "nightly", name: `load_${columns.at(-1)}` },
      outputs: [{ namespace: host, name: "shop.public.orders", facets: { schema: { fields } } }],
    }),
  });
  expect(response.status, await response.text()).toBe(200);
  type Table = { id: string; ancestors: { name: string }[] };
  const { search } = await server.graphql<{ search: { nodes: Table[] } }>(
    "{ search(filter: { roles: [TABLE] }) { nodes { id ancestors { name } } } }",
  );
  return search.nodes.find(({ ancestors }) => ancestors[0]?.name === host)?.id;
}

test("two hosts' twins are offered and merged, and an old link leads to the original", async ({
  page,
  catalog,
}) => {
  test.slow();
  const original = await reportOrders(catalog, PRIMARY, "id", "total");
  const duplicate = await reportOrders(catalog, REPLICA, "id", "note");
  const before = new Date().toISOString();
  const hint = page.getByRole("note").filter({ hasText: "May be the same as" });
  const merging = dialog(page, "Merge duplicates");
  const kept = merging.getByRole("region", { name: "Kept" });

  await test.step("a reader is told of the twin, and cannot merge", async () => {
    await openSignedIn(page, await addUser(catalog, "rita", "viewer"), `/asset/${duplicate}`);
    await expect(hint).toContainText(PRIMARY);
    await expect(hint.getByRole("link")).toHaveAttribute("href", `/asset/${original}`);
    await expect(hint.getByRole("button")).toBeHidden();
    await button(page, "More actions").click();
    await expect(page.getByRole("menuitem").first()).toBeVisible();
    await expect(page.getByRole("menuitem", { name: "Merge…" })).toBeHidden();
  });

  await test.step("the menu offers the twin, and the two can be swapped", async () => {
    await openSignedIn(page, catalog, `/asset/${duplicate}`);
    await expect(button(hint, "Merge…")).toBeVisible();
    await expectSoundPage(page);
    await chooseAction(page, "Merge…");
    await expect(button(merging, "Merge")).toBeDisabled();
    await merging.getByRole("button", { name: PRIMARY }).click();
    await expect(kept).toContainText(PRIMARY);
    await expect(merging.getByRole("status")).toHaveText(/3 entities.*cannot be undone/);
    await expectSoundPage(page);
    await button(merging, "Swap").click();
    await expect(kept).toContainText(REPLICA);
    await button(merging, "Cancel").click();
  });

  await test.step("stewardship lists the systems, and merges them", async () => {
    await page.goto(`${catalog.url}/stewardship`);
    await tab(page, "Likely twins").click();
    const pair = page.getByRole("row").filter({ has: link(page, REPLICA) });
    await expect(pair).toContainText(PRIMARY);
    await expectSoundPage(page);
    await button(pair, "Merge…").click();
    await expect(kept).toContainText(PRIMARY);
    await field(page, "Reason \\(optional\\)").fill("One server");
    await button(merging, "Merge").click();
    await expect(toast(page, `Merged into ${PRIMARY}`)).toBeVisible();
    await expect(title(page)).toHaveText(PRIMARY);
    await page.goBack();
    await expect(page.getByRole("heading", { name: "No likely twins" })).toBeVisible();
  });

  await test.step("an old link keeps its tab, and the past stays the duplicate's", async () => {
    await page.goto(`${catalog.url}/asset/${duplicate}/lineage?depth=1`);
    await expect(page).toHaveURL(`${catalog.url}/asset/${original}/lineage?depth=1`);
    await page.goto(`${catalog.url}/asset/${duplicate}?asOf=${before}`);
    await expect(link(page, REPLICA)).toBeVisible();
    await page.goto(`${catalog.url}/asset/${duplicate}`);
    await expect(page).toHaveURL(`${catalog.url}/asset/${original}`);
    for (const name of ["id", "total", "note"]) await expect(columnRow(page, name)).toBeVisible();
    await expect(hint).toBeHidden();
    await page.goBack();
    await expect(link(page, REPLICA)).toBeVisible();
  });
});
