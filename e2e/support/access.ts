import type { Page } from "@playwright/test";
import { mutate } from "./mutate";
import type { Api, Server } from "./server";

/** Adds a user, and gives what `openSignedIn` takes. */
export async function addUser(server: Server, user: string, ...roles: string[]) {
  const { url, password } = server;
  const settings = `name: "${user}", password: "${password}", roles: ${JSON.stringify(roles)}`;
  await mutate(server, `userCreate(${settings})`);
  return { url, user, password };
}

export const addPolicy = (server: Api, name: string, rest: string) =>
  mutate(server, `policyCreate(policy: { name: "${name}", ${rest} })`);

export const within = (qualifiedName: string) =>
  `selection: { containers: [{ qualifiedName: "${qualifiedName}" }] }`;

/** The item with that name in one of the lists of the administration. */
export const row = (page: Page, name: string) =>
  page
    .getByRole("listitem")
    .filter({ has: page.locator("strong").getByText(name, { exact: true }) });
