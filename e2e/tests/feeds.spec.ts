import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { chooseFile } from "../support/actions";
import { openSignedIn } from "../support/fixtures";
import { node } from "../support/graph";
import { button, details, fact, graph, link, tab } from "../support/locators";
import { commitImport, findId, test } from "../support/scripts";
import type { Server } from "../support/server";
import { expectSoundPage } from "../support/soundPage";

const HOST = "postgres://db:5432";
const HOUR_AGO = Date.now() - 3_600_000;

const table = (name: string, more = {}) => ({
  namespace: HOST,
  name: `shop.public.${name}`,
  facets: { schema: { fields: [{ name: "id", type: "int" }] } },
  ...more,
});

type Run = { job: string; from: object; to: object; minute?: number; error?: string };

/** The start of a run, and its end 95 seconds later. */
function eventsOf({ job, from, to, minute = 0, error }: Run) {
  const event = (eventType: string, seconds: number, facets = {}) => ({
    eventType,
    eventTime: new Date(HOUR_AGO + (minute * 60 + seconds) * 1000).toISOString(),
    run: { runId: `${job}-${minute}`, facets },
    job: { namespace: "nightly", name: job },
    inputs: [from],
    outputs: [to],
  });
  const end = error
    ? event("FAIL", 95, { errorMessage: { message: error } })
    : event("COMPLETE", 95);
  return [event("START", 0), end];
}

async function post(server: Server, path: string, body: object) {
  const response = await fetch(server.url + path, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: server.authorization },
    body: JSON.stringify(body),
  });
  expect(response.status, await response.text()).toBe(200);
}

async function report(server: Server, ...runs: Run[]) {
  for (const event of runs.flatMap(eventsOf)) await post(server, "/api/v1/lineage", event);
}

const LOAD = { job: "load", from: table("raw"), to: table("orders") };
const SUM = { job: "sum", from: table("orders"), to: table("totals") };

const rows = (page: Page, name: string) => page.getByRole("table", { name }).locator("tbody tr");

const card = (page: Page, name: string) =>
  graph(page)
    .locator("[data-trouble]")
    .filter({ has: page.getByTitle(name, { exact: true }) });

test("a failed run is announced, explained and followed downstream", async ({ page, catalog }) => {
  await report(catalog, LOAD, SUM);
  const orders = await findId(catalog, "TABLE", "orders");
  await openSignedIn(page, catalog, `/asset/${orders}/lineage`);
  await expect(node(page, "totals")).toBeVisible();
  await expect(page.getByText(/Failing|At risk|See what failed/)).toHaveCount(0);

  await report(catalog, { ...LOAD, minute: 10, error: "No space left on device" });
  await page.reload();
  await expect(card(page, "orders")).toContainText("Failing");
  await expect(card(page, "totals")).toContainText("At risk");
  await expect(card(page, "raw")).toHaveCount(0);
  await expect(page.getByText("Downstream of a failure")).toBeVisible();
  await expectSoundPage(page);

  await node(page, "orders").click();
  await details(page).getByRole("link", { name: "Runs and checks" }).click();
  await expect(rows(page, "Last runs")).toHaveText([
    /^Failed.*1 min 35 sec.*load.*No space left on device/,
    /^Succeeded/,
  ]);
  await expect(fact(page, "Last written")).toBeVisible();
  await expectSoundPage(page);
  await rows(page, "Last runs").first().getByRole("link").click();
  await expect(page.getByText("The last run of this job failed.")).toBeVisible();

  await link(page, "See what failed").click();
  await report(catalog, { ...LOAD, minute: 20 });
  await expect(rows(page, "Last runs")).toHaveCount(3);
  await expect(link(page, "See what failed")).toBeHidden();
});

test("failed checks come first, and neither they nor runs show in the past", async ({
  page,
  catalog,
}) => {
  const assertions = [
    { assertion: "not_null", column: "id", success: true },
    { assertion: "unique", column: "id", success: false },
  ];
  const from = table("raw", { inputFacets: { dataQualityAssertions: { assertions } } });
  await report(catalog, { ...LOAD, from });
  const path = `/asset/${await findId(catalog, "TABLE", "raw")}`;
  await openSignedIn(page, catalog, path);
  await expect(page.getByText("1 check on this fails.")).toBeVisible();
  await link(page, "See what failed").click();
  await expect(rows(page, "Checks")).toHaveText([/^Failed.*unique/, /^Passed.*not_null/]);

  await page.goto(`${catalog.url}${path}?tab=runs&asOf=${new Date().toISOString()}`);
  await expect(tab(page, "Columns")).toHaveAttribute("aria-current", "page");
  await expect(tab(page, "Runs and checks")).toBeHidden();
  await expect(link(page, "See what failed")).toBeHidden();
});

test("an aspect that is not modelled is asked for only among the attributes", async ({
  page,
  catalog,
}) => {
  await post(catalog, "/datahub/aspects?action=ingestProposal", {
    proposal: {
      entityUrn: "urn:li:dataset:(urn:li:dataPlatform:postgres,shop.public.stock,PROD)",
      changeType: "UPSERT",
      aspectName: "costCentre",
      aspect: { value: JSON.stringify({ centre: { name: "<b>Retail</b>" } }) },
    },
  });
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.postData() ?? ""));
  await openSignedIn(
    page,
    catalog,
    `/asset/${await findId(catalog, "TABLE", "stock")}?tab=history`,
  );
  await expect(tab(page, "History")).toBeVisible();
  await expect(tab(page, "Runs and checks")).toBeHidden();
  expect(asked.join()).not.toContain("foreignAspects");

  await tab(page, "Attributes").click();
  const aspect = page.getByRole("group").filter({ hasText: "costCentre" });
  await expect(aspect).toHaveText("costCentre DataHub");
  await aspect.getByText("costCentre").click();
  await expect(aspect).toContainText('"centre": { "name": "<b>Retail</b>" }');
  await expectSoundPage(page);
});

test("a second host that is listed on a system finds its tables", async ({ page, catalog }) => {
  const replica = "postgres://replica:5432";
  await report(catalog, LOAD);
  await openSignedIn(
    page,
    catalog,
    `/asset/${await findId(catalog, "SYSTEM", HOST)}?tab=attributes`,
  );
  await expect(fact(page, "Known as")).toContainText("List two hosts");
  await link(page, "Edit attributes").click();
  await button(page, "Add to Known as").click();
  await page.getByRole("group", { name: "Known as" }).getByRole("textbox").last().fill(replica);
  await button(page, "Save").click();
  await tab(page, "Attributes").click();
  await expect(fact(page, "Known as")).toContainText(replica);

  await report(catalog, { ...SUM, from: table("orders", { namespace: replica }) });
  await page.goto(`${catalog.url}/asset/${await findId(catalog, "TABLE", "totals")}/lineage`);
  await expect(node(page, "raw")).toBeVisible();
});

test("gzipped events are imported into the system that is named", async ({ page, catalog }) => {
  await openSignedIn(page, catalog, "/import");
  const lines = eventsOf(LOAD).map((event) => JSON.stringify(event));
  await chooseFile(page, "events.jsonl.gz", gzipSync(lines.join("\n")));
  await page.getByLabel("System of its tables").fill("warehouse");
  await button(page, "Read again").click();
  await commitImport(page);
  await page.goto(`${catalog.url}/asset/${await findId(catalog, "TABLE", "orders")}`);
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("warehouse");
});

test("a file that brings only a new run can be imported", async ({ page, catalog }) => {
  await report(catalog, LOAD);
  await openSignedIn(page, catalog, "/import");
  await chooseFile(page, "events.json", JSON.stringify(eventsOf({ ...LOAD, minute: 10 })));
  await commitImport(page);
  await page.goto(`${catalog.url}/asset/${await findId(catalog, "TABLE", "orders")}?tab=runs`);
  await expect(rows(page, "Last runs")).toHaveCount(2);
});

const MANIFEST = {
  metadata: {
    dbt_schema_version: "https://schemas.getdbt.com/dbt/manifest/v12.json",
    adapter_type: "postgres",
    project_name: "shop",
  },
  nodes: {
    "model.shop.stock": {
      unique_id: "model.shop.stock",
      resource_type: "model",
      package_name: "shop",
      name: "stock",
      database: "shop",
      schema: "public",
      config: { materialized: "table" },
      compiled_code: "select 1 as id",
    },
  },
  sources: {},
};

test("of a dbt project, only its artifacts are sent", async ({ page, catalog }, testInfo) => {
  const project = testInfo.outputPath("shop");
  async function chooseProject(files: Record<string, string | Buffer>) {
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(project, path)), { recursive: true });
      await writeFile(join(project, path), content);
    }
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "dbt project" }).click();
    await (await chooser).setFiles(project);
  }
  await openSignedIn(page, catalog, "/import");
  await chooseProject({
    "dbt_project.yml": "name: shop",
    "models/a.sql": "CREATE TABLE a (b int)",
  });
  await expect(page.getByRole("alert")).toContainText("has no manifest.json");

  await chooseProject({ "target/manifest.json.gz": gzipSync(JSON.stringify(MANIFEST)) });
  await expect(page.getByRole("heading", { name: "dbt-artifacts.zip" })).toBeVisible();
  await commitImport(page);
  await findId(catalog, "TABLE", "stock");
  await expect(findId(catalog, "TABLE", "a")).rejects.toThrow("has no TABLE");
});
