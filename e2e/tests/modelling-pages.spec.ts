import { expect, type Page } from "@playwright/test";
import { expectNoViolations } from "../support/accessibility";
import { openSignedIn } from "../support/fixtures";
import { mutate } from "../support/mutate";
import { chain, job, type Plant, table, test } from "../support/pipeline";

const USES = Array.from({ length: 14 }, (_, index) => `shown_use_${index}`);

test.beforeAll(async ({ plant }) => {
  await plant.add(
    chain(["shown_in", "shown"], "phone"),
    ...USES.map((name) => table(name)),
    job(["shown"], USES),
    [{ type: "generic_domain", attributes: { name: "Shown", qualifiedName: "Shown@domains" } }],
  );
  const calls = [
    'typesCreate(types: [{ name: "Contact", category: CLASSIFICATION }])',
    'entitiesClassify(entities: [{ qualifiedName: "shown_in.phone" }], classifications: [{ type: "Contact" }])',
    'nameRuleCreate(rule: { pattern: "shown*", domain: { qualifiedName: "Shown@domains" } })',
  ];
  for (const call of calls) await mutate(plant.server, call);
});

/** Opens each page of lineage, tags, types and domains, and checks it once its content has arrived. */
async function visitEach(page: Page, plant: Plant, check: () => Promise<void>) {
  const names = ["shown", "shown_in.phone", "shown.phone", "Shown@domains"];
  const [id, source, column, domain] = await Promise.all(names.map((name) => plant.idOf(name)));
  const lineage = `/asset/${id}/lineage`;
  const textByPath = {
    [`${lineage}?level=columns&tag=Contact&follow=${column}&selected=${source}_${column}`]:
      "Flows from",
    [`${lineage}?jobs=shown&editing=on`]: "Its data comes from",
    [`${lineage}?selected=downstream-of-${id}`]: "Draw them all",
    [`${lineage}?level=jobs&since=2020-01-01T00:00:00Z`]: "Links that changed",
    [`/asset/${id}/impact`]: "shown_use_3",
    "/classifications": "Meaning",
    "/classifications/Contact": "shown_in.phone",
    "/classifications?form=new": "Only for",
    "/types": "Built-in types in use",
    "/types/generic_table": "rowCount",
    "/types/generic_table?form=edit": "Add an attribute",
    "/types?define=RELATIONSHIP": "What it links",
    "/types?define=ENUM": "Add a value",
    "/types/hive_table/new": "Unique name",
    [`/edit/${id}`]: "Unique name",
    "/domains": "New layer",
    [`/domains/${domain}`]: "shown_in",
    [`/domains/${domain}?form=edit`]: "Lies within",
    "/domains/rules?rule=new": "Type a pattern",
  };
  await openSignedIn(page, plant.server, "/types");
  for (const [path, text] of Object.entries(textByPath)) {
    await test.step(path, async () => {
      await page.goto(plant.server.url + path, { waitUntil: "networkidle" });
      await expect(page.getByText(text).first()).toBeAttached();
      await check();
    });
  }
}

test.describe.configure({ timeout: 240_000 });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page, plant }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visitEach(page, plant, () => expectNoViolations(page));
  });
}

test("none scrolls sideways at 400 px", async ({ page, plant }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await visitEach(page, plant, async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, page.url()).toBeLessThanOrEqual(400);
  });
});
