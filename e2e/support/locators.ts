import type { Page } from "@playwright/test";

export const searchBox = (page: Page) => page.getByRole("searchbox", { name: "Search" });

export const results = (page: Page) =>
  page.getByRole("list", { name: "Results" }).getByRole("listitem");

export const title = (page: Page) => page.getByRole("heading", { level: 1 });

export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name });

export const graph = (page: Page) => page.getByRole("region", { name: "Lineage graph" });

export const graphNodes = (page: Page) => page.locator("[data-node]");

export const details = (page: Page) => page.getByRole("region", { name: "Details" });
