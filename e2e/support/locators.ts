import type { Locator, Page } from "@playwright/test";

export const searchBox = (page: Page) => page.getByRole("searchbox", { name: "Search" });

export const results = (page: Page) =>
  page.getByRole("list", { name: "Results" }).getByRole("listitem");

export const title = (page: Page) => page.getByRole("heading", { level: 1 });

export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name });

export const graph = (page: Page) => page.getByRole("region", { name: "Lineage graph" });

export const graphNodes = (page: Page) => page.locator("[data-node]");

export const details = (page: Page) => page.getByRole("region", { name: "Details" });

export const fact = (page: Page, label: string) => page.locator(`dt:text-is("${label}") + dd`);

export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

export const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

/** A form's field, whether or not its label has the star of a required one. */
export const field = (page: Page, name: string) => page.getByLabel(new RegExp(`^${name}( \\*)?$`));

export const dialog = (page: Page, name: string) => page.getByRole("dialog", { name });

export const toast = (page: Page, text: string) =>
  page.getByRole("status").filter({ hasText: text });

export const columnRow = (page: Page, name: string) =>
  page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });

export const treeItem = (page: Page, name: string) =>
  page.getByRole("treeitem", { name, exact: true });
