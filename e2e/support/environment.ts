import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const E2E_FOLDER = fileURLToPath(new URL("..", import.meta.url));
const SHARED_FOLDER = resolve(E2E_FOLDER, "../../shared");
const NEEDS_SHARED = "atlas-export.spec.ts";

export const ATLAS_EXPORT = join(SHARED_FOLDER, "data/atlas/exports/tag-propagation-data.zip");

export function binaryPath(): string {
  const path = process.env.GAZETTEER_BIN;
  if (!path) throw new Error("Set GAZETTEER_BIN to the gazetteer binary to test.");
  return resolve(path);
}

export function chromiumPath(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")]);
  const path = process.env.GAZETTEER_CHROMIUM || onPath.find(existsSync);
  if (!path) throw new Error("Install Chromium, or name it in GAZETTEER_CHROMIUM.");
  return path;
}

/** Without the shared data its tests are left out, and named. In CI they stay in, and fail. */
export function testFilesLeftOut(): string[] {
  if (existsSync(SHARED_FOLDER) || process.env.CI === "true") return [];
  // Each worker reads the configuration again.
  if (process.env.TEST_WORKER_INDEX === undefined) {
    const source = readFileSync(join(E2E_FOLDER, "tests", NEEDS_SHARED), "utf8");
    const titles = [...source.matchAll(/^test\("(.+?)"/gm)].map(([, title]) => `  - ${title}`);
    const rule = "!".repeat(78);
    const headline = `NOT RUN, because ${SHARED_FOLDER} is absent: ${NEEDS_SHARED}`;
    process.on("exit", () => console.warn([rule, headline, ...titles, rule].join("\n")));
  }
  return [NEEDS_SHARED];
}
