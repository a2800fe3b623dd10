import { type Browser, type Locator, type Page, test } from "@playwright/test";
import { graphNodes } from "../support/locators";

/** `make bench` fills a server, and says here where it is and what to open. */
type Target = { url: string; password: string; tables: string[]; hubs: string[] };

type Measured = { what: string; path: (load: number) => string; usable: (page: Page) => Locator };

const LOADS = 7;
const WORDS = ["order", "refund", "parcel", "route", "depot", "driver", "invoice"];

/** In a browser with nothing cached, from the start of navigation until the page can be used. */
async function load(browser: Browser, target: Target, path: string, usable: Measured["usable"]) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.request.post(`${target.url}/graphql`, {
    headers: { "X-Requested-With": "gazetteer" },
    data: {
      query: `mutation ($password: String!) {
        signIn(name: "admin", password: $password) { userErrors { message } } }`,
      variables: { password: target.password },
    },
  });
  const lineages: Promise<number>[] = [];
  page.on("response", (response) => {
    if (!response.url().includes("/graphql")) return;
    lineages.push(response.json().then((reply) => reply.data?.lineage?.nodes?.length ?? 0));
  });
  await page.goto(target.url + path, { waitUntil: "commit" });
  const millis = await usable(page)
    .first()
    .evaluate(() => performance.now());
  await page.waitForTimeout(1000);
  const longestTask = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "longtask", buffered: true });
    return Math.max(0, ...observer.takeRecords().map((task) => task.duration));
  });
  const nodes = Math.max(0, ...(await Promise.all(lineages)));
  await page.close();
  return { millis, longestTask, nodes };
}

test("pages", async ({ browser }) => {
  const target: Target = JSON.parse(process.env.GAZETTEER_BENCH_TARGET ?? "");
  const pages: Measured[] = [
    { what: "the data map", path: () => "/", usable: (page) => page.locator("[data-key]") },
    {
      what: "a search for a common word",
      path: (load) => `/search?q=${WORDS[load]}`,
      usable: (page) => page.locator("[data-row-link]"),
    },
    {
      what: "a table with 50 columns",
      path: (load) => `/asset/${target.tables[load]}`,
      usable: (page) => page.getByText("refund_1", { exact: true }),
    },
    {
      what: "a lineage",
      path: (load) => `/asset/${target.hubs[load]}/lineage?depth=all`,
      usable: graphNodes,
    },
  ];
  for (const { what, path, usable } of pages) {
    const loads = [];
    for (let number = 0; number < LOADS; number++) {
      loads.push(await load(browser, target, path(number), usable));
    }
    const times = loads.map((it) => Math.round(it.millis)).sort((a, b) => a - b);
    const longest = Math.max(...loads.map((it) => Math.round(it.longestTask)));
    const nodes = Math.min(...loads.map((it) => it.nodes));
    const name = nodes > 100 ? `${what} of ${nodes} nodes` : what;
    const figures = `median ${times[LOADS >> 1]} ms   max ${times.at(-1)} ms   longest task ${longest} ms`;
    process.stdout.write(`  ${name.padEnd(52)}${figures}\n`);
  }
});
