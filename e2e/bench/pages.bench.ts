import { type Browser, test } from "@playwright/test";

/** `make bench` fills a server, and says here where it is and what to open. */
type Target = { url: string; password: string; tables: string[]; hubs: string[] };

type Measured = { what: string; path: (load: number) => string; usable: string };

const LOADS = 7;
const WORDS = ["order", "refund", "parcel", "route", "depot", "driver", "invoice"];

/** In a browser with nothing cached, from the start of navigation until the page can be used. */
async function load(browser: Browser, target: Target, path: string, usable: string) {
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
  // Asked in the page at each frame: a locator would notice up to half a second late.
  const painted = (selector: string) =>
    new Promise<number>((resolve) => {
      const look = () =>
        document.querySelector(selector)
          ? requestAnimationFrame(() => resolve(performance.now()))
          : requestAnimationFrame(look);
      look();
    });
  const millis = await page.evaluate(painted, usable);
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
    { what: "the data map", path: () => "/", usable: "[data-key]" },
    {
      what: "a search for a common word",
      path: (load) => `/search?q=${WORDS[load]}`,
      usable: "[data-row-link]",
    },
    {
      what: "a table with 50 columns",
      path: (load) => `/asset/${target.tables[load]}`,
      usable: "table a[href]",
    },
    {
      what: "a lineage",
      path: (load) => `/asset/${target.hubs[load]}/lineage?depth=all`,
      usable: "[data-node]",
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
