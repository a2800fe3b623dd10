import { defineConfig } from "@playwright/test";
import { chromiumPath, testFilesLeftOut } from "./support/environment";

export default defineConfig({
  testDir: "tests",
  testIgnore: testFilesLeftOut(),
  // Tests share their servers, and a browser beside a server already fills two cores.
  workers: 1,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: chromiumPath() },
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
