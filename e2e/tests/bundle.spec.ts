import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { openSignedIn, test } from "../support/fixtures";

test("the home page loads under 300 KB of gzipped JavaScript", async ({ page, demoServer }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) scripts.push(response.body());
  });
  await openSignedIn(page, demoServer, "/");
  await expect(page.locator("[data-key]").first()).toBeVisible();
  await page.waitForLoadState("networkidle");

  const bytes = (await Promise.all(scripts)).reduce((sum, it) => sum + gzipSync(it).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(300_000);
});

test("the server ships ELK's notice and licence", async ({ request, emptyServer }) => {
  const text = async (path: string) => (await request.get(emptyServer.url + path)).text();
  expect(await text("/notice.txt")).toContain("Eclipse Layout Kernel");
  expect(await text("/licenses.txt")).toContain("Eclipse Public License - v 2.0");
});
