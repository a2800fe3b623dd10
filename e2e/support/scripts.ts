import { expect, type Page } from "@playwright/test";
import { test as base } from "./fixtures";
import { button } from "./locators";
import { Server } from "./server";

export const SCRIPTS = {
  "orders.sql": `CREATE TABLE orders (
  id int, store_id int, amount numeric, currency text, status text, is_refund boolean
);
CREATE TABLE rates (currency text, rate numeric);`,
  "paid.sql": `CREATE TABLE paid AS
SELECT o.store_id,
       o.amount * r.rate AS usd,
       o.is_refund
FROM orders o
JOIN rates r ON r.currency = o.currency
WHERE o.status = 'paid';`,
  "takings.sql": `CREATE VIEW takings AS
SELECT store_id,
       sum(CASE WHEN is_refund THEN 0 ELSE usd END) AS revenue
FROM paid
GROUP BY store_id;`,
};

/** Each test has an empty catalog of its own, and leaves its scripts in it. */
export const test = base.extend<{ catalog: Server }>({
  catalog: async ({ page }, use) => {
    const server = await Server.start();
    await use(server);
    // The page goes first, or it would report the loss of its server.
    await page.close();
    await server.stop();
  },
});

export async function chooseScripts(page: Page, scripts: Record<string, string>) {
  const files = Object.entries(scripts).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.getByLabel("Choose a file").setInputFiles(files);
}

export async function commitImport(page: Page) {
  await button(page, "Import").click();
  await expect(page.getByText("Imported", { exact: true })).toBeVisible();
}

export async function importScripts(page: Page, server: Server, scripts: Record<string, string>) {
  await page.goto(`${server.url}/import`);
  await chooseScripts(page, scripts);
  await commitImport(page);
}

export async function findId(server: Server, role: string, name: string) {
  const { search } = await server.graphql<{ search: { nodes: { id: string; name: string }[] } }>(
    `{ search(filter: { roles: [${role}] }, first: 100) { nodes { id name } } }`,
  );
  const id = search.nodes.find((it) => it.name === name)?.id;
  if (!id) throw new Error(`The catalog has no ${role} named ${name}`);
  return id;
}
