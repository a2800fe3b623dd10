import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { pick } from "../support/actions";
import { findBusyTable } from "../support/catalog";
import { openSignedIn } from "../support/fixtures";
import { clickWire, node, wires } from "../support/graph";
import { button, details, graph, graphNodes } from "../support/locators";
import { chain, job, table, test } from "../support/pipeline";

test("arrows walk the graph, Enter selects and Esc lets go", async ({ page, demoServer }) => {
  const busy = await findBusyTable(demoServer);
  await openSignedIn(page, demoServer, `/asset/${busy.id}/lineage`);
  const root = page.locator(`[data-node="${busy.id}"]`);
  await root.focus();
  await page.keyboard.press("ArrowLeft");
  await expect(root).not.toBeFocused();
  await expect(page.locator("[data-node][tabindex='0']")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(details(page).getByRole("button", { name: busy.name }).first()).toBeVisible();
  await expect(page).toHaveURL(/selected=/);

  await page.keyboard.press("Escape");
  await expect(details(page)).toBeHidden();
  await expect(page).not.toHaveURL(/selected=/);
});

test("a layout worker that fails to load is reported", async ({
  page,
  demoServer,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  const busy = await findBusyTable(demoServer);
  await page.route("**/elk-worker*", (route) => route.abort(), { times: 1 });
  await openSignedIn(page, demoServer, `/asset/${busy.id}/lineage`);
  await expect(page.getByRole("alert")).toContainText("The graph could not be laid out");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(graphNodes(page).first()).toBeVisible();
});

async function expectToStayStill(page: Page, name: string, change: () => Promise<void>) {
  const before = await node(page, name).boundingBox();
  await change();
  const after = await node(page, name).boundingBox();
  expect(after?.x).toBeCloseTo(before?.x ?? Number.NaN, 0);
  expect(after?.y).toBeCloseTo(before?.y ?? Number.NaN, 0);
}

test("a table unfolds, and choosing a column lights its whole path", async ({ page, plant }) => {
  await plant.add(chain(["raw", "staged", "clean", "mart"], "id", "total"));
  await plant.open(page, "clean", "/lineage?depth=1");
  await expect(graphNodes(page)).toHaveCount(3);

  await expectToStayStill(page, "clean", async () => {
    await button(page, "Show the columns of clean").click();
    await expect(node(page, "clean.id")).toBeVisible();
  });
  const lit = graph(page).locator("button[data-lit]");
  await expectToStayStill(page, "clean.total", async () => {
    await node(page, "clean.total").click();
    await expect(lit).toHaveText(["total", "total", "total", "total"]);
  });
  await expect(graph(page)).toContainText("Following total · 2 upstream, 1 downstream");

  await page.reload();
  await expect(node(page, "raw.total")).toBeVisible();
  await clickWire(page, await plant.idOf("staged.total"), await plant.idOf("clean.total"));
  await expect(details(page).locator("pre")).toContainText("insert into clean");
  await expect(details(page).locator("pre [data-lit]")).toHaveText("total");

  await button(page, "Stop following").click();
  await expect(node(page, "raw")).toBeHidden();
});

test("expanding either side keeps the clicked node still, and Back undoes it", async ({
  page,
  plant,
}) => {
  await plant.add(chain(["one", "two", "three", "four", "five"]));
  await plant.open(page, "three", "/lineage?depth=1");
  await expectToStayStill(page, "two", async () => {
    await button(page, "Show 1 more upstream of two").click();
    await expect(node(page, "one")).toBeVisible();
  });
  await button(page, "Show 1 more downstream of four").click();
  await expect(graph(page)).toContainText("5 assets drawn · nothing cut off");
  await page.goBack();
  await expect(graph(page)).toContainText("4 assets drawn · cut off in 1 place");
});

test("a wide fan folds, opens as a list, and gives up what is found", async ({ page, plant }) => {
  const reports = Array.from({ length: 246 }, (_, index) => `report_${index}`);
  await plant.add(table("hub"), ...reports.map((name) => table(name)), job(["hub"], reports));
  await plant.open(page, "hub", "/lineage");
  await expect(graph(page)).toContainText("7 assets drawn · 240 folded");

  await page.getByRole("button", { name: "+240 more use it" }).click();
  expect(await details(page).getByRole("listitem").count()).toBeLessThan(60);
  await details(page).getByRole("searchbox").fill("_200");
  await details(page).getByRole("button", { name: "report_200" }).click();
  await expect(node(page, "report_200")).toBeInViewport();

  await pick(page, "Find in graph", "report_245");
  await expect(node(page, "report_245")).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: "+238 more use it" }).click();
  await button(page, "Draw them all").click();
  await expect(graph(page)).toContainText("247 assets drawn · nothing cut off");
});

test("jobs alone say which waits on which", async ({ page, plant }) => {
  await plant.add(chain(["leaf", "batch", "blend", "tin"]));
  await plant.open(page, "blend", "/lineage");
  await graph(page).getByRole("switch", { name: "Jobs" }).click();
  await expect(graphNodes(page)).toHaveCount(7);
  await graph(page).getByText("Jobs only").click();
  await expect(graphNodes(page)).toHaveCount(3);
  await clickWire(page, await plant.idOf("load_batch"), await plant.idOf("load_blend"));
  await expect(details(page)).toContainText("What load_blend needs");
  await expect(details(page).getByRole("link", { name: "batch", exact: true })).toBeVisible();
});

test("two dates are compared, and another's change shows at once", async ({ page, plant }) => {
  await plant.add(chain(["old_feed", "ledger"]), table("new_feed"));
  await plant.open(page, "ledger", "/lineage");
  await button(page, "Compare dates").click();
  await expect(details(page)).toContainText("It was not in the catalog at the earlier date");

  await plant.open(page, "ledger", `/lineage?since=${new Date().toISOString()}`);
  await expect(details(page)).toContainText("the same on both dates");
  await plant.add(job(["new_feed"], ["ledger"]));
  await expect(details(page).getByRole("listitem")).toHaveText([
    "new_feed → ledger New",
    "old_feed → ledger Gone",
  ]);
  await expect(wires(page, "added")).toHaveCount(1);
  await details(page).getByRole("button", { name: "Gone" }).click();
  await expect(details(page).locator("pre")).toContainText("from old_feed");
});

test("the graph is saved as PNG and as SVG, where names stay text", async ({ page, plant }) => {
  const hostile = "<script>&茶";
  await plant.add(chain(["drawn", hostile]));
  await plant.open(page, "drawn", "/lineage");
  async function save(format: string) {
    await button(page, "Export").click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: format }).click();
    return readFile(await (await download).path());
  }

  const texts = await page.evaluate(
    (svg) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...picture.querySelectorAll("text, script")].map(
        (it) => `${it.tagName} ${it.textContent}`,
      );
    },
    String(await save("SVG")),
  );
  expect(texts).toEqual([
    "text drawn",
    "text Table · plant",
    `text ${hostile}`,
    "text Table · plant",
  ]);
  const png = await save("PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1000);
});

test("of 2,000 tables, only those in sight are drawn", async ({ page, plant }) => {
  test.slow();
  const name = (index: number) => `big_${index}`;
  const indexes = Array.from({ length: 2000 }, (_, index) => index);
  const sources = (index: number) =>
    new Set([3, 4].map((fan) => name(Math.floor((index - 1) / fan))));
  await plant.add(
    ...indexes.map((index) => table(name(index))),
    ...indexes.slice(1).map((index) => job([...sources(index)], [name(index)])),
  );
  await plant.open(page, name(0), "/lineage?depth=all");
  await expect(graph(page)).toContainText("2,000 assets drawn");
  await expect(node(page, name(0))).toBeInViewport();
  expect(await graphNodes(page).count()).toBeLessThan(200);

  await pick(page, "Find in graph", "big_1999");
  await expect(node(page, "big_1999")).toBeInViewport();
  await button(page, "Show the whole graph").click();
  await expect(graph(page).locator("canvas")).toBeVisible();
  await expect(graphNodes(page)).toHaveCount(0);
  await page.getByRole("application").click();
  await expect(graph(page)).toContainText("80%");
  await expect(graphNodes(page).first()).toBeAttached();
});

test("a large graph of columns opens at full size", async ({ page, demoServer }) => {
  const busy = await findBusyTable(demoServer);
  await openSignedIn(page, demoServer, `/asset/${busy.id}/lineage?level=columns`);
  await expect(page.locator(`[data-node="${busy.id}"]`)).toBeInViewport();
  await expect(graph(page).getByText("100%")).toBeVisible();
  await expect(graph(page)).toContainText("Click a column to follow its whole path");
});
