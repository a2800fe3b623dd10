import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

type Servers = { emptyServer: Server; demoServer: Server };

type Watch = {
  /** Console errors that a test causes on purpose. */
  expectedErrors: RegExp[];
  watchBrowser: undefined;
};

function serverFixture(...flags: string[]) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  return async ({}, use: (server: Server) => Promise<void>) => {
    const server = await Server.start(...flags);
    await use(server);
    await server.stop();
  };
}

/** Every test fails on a console error, an uncaught exception or a request to another host. */
export const test = base.extend<Watch, Servers>({
  emptyServer: [serverFixture(), { scope: "worker", timeout: 120_000 }],
  demoServer: [serverFixture("--demo"), { scope: "worker", timeout: 120_000 }],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  expectedErrors: ({}, use) => use([]),
  watchBrowser: [
    async ({ context, expectedErrors }, use) => {
      const errors: string[] = [];
      const foreignRequests: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(message.text());
      });
      context.on("weberror", (thrown) => errors.push(String(thrown.error())));
      context.on("request", (request) => {
        const { protocol, hostname, href } = new URL(request.url());
        if (protocol !== "data:" && hostname !== "127.0.0.1") foreignRequests.push(href);
      });
      await use(undefined);
      const unexpected = errors.filter((text) => !expectedErrors.some((it) => it.test(text)));
      expect(unexpected, "console errors").toEqual([]);
      expect(foreignRequests, "requests to other hosts").toEqual([]);
    },
    { auto: true },
  ],
});

type Account = Record<"url" | "user" | "password", string>;

/** Opens a page as the administrator, or as another user, without going through the form. */
export async function openSignedIn(page: Page, server: Account, path: string) {
  const response = await page.request.post(`${server.url}/graphql`, {
    headers: { "X-Requested-With": "gazetteer" },
    data: {
      query: `mutation ($name: String!, $password: String!) {
        signIn(name: $name, password: $password) { userErrors { message } }
      }`,
      variables: { name: server.user, password: server.password },
    },
  });
  expect(await response.json()).toEqual({ data: { signIn: { userErrors: [] } } });
  await page.goto(server.url + path);
}
