import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOURCES = fileURLToPath(new URL("..", import.meta.url));

/** A folder imports only those before it. */
const FOLDERS = [
  ...["gql", "address", "i18n", "api", "ui", "theme", "session", "catalogs", "entity"],
  ...["history", "browse", "derivation", "merging", "metastore", "runs", "integrations"],
  ...["imports", "types", "sources", "notices", "stewardship", "asset", "classifications"],
  ...["search", "lineage", "map", "domains", "sql", "glossary", "access", "admin"],
  ...["app", "graphiql", "main.tsx"],
];

const placeOf = (path: string) => FOLDERS.indexOf(path.split("/")[0] ?? "");

function importsOf(file: string) {
  const code = readFileSync(join(SOURCES, file), "utf8");
  const paths = code.match(/(?<=(?:from |import |import\()")\.[^"]+/g) ?? [];
  return paths.map((path) => join(dirname(file), path));
}

/** Each feature keeps its own texts, and `i18n` gathers them. */
const gathersTexts = (file: string, path: string) =>
  file.startsWith("i18n/") && path.includes("/texts/");

test("imports between folders point one way", () => {
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" }).filter((file) =>
    /(?<!\.test)\.tsx?$/.test(file),
  );
  const backward = files.flatMap((file) =>
    importsOf(file)
      .filter((path) => placeOf(path) > placeOf(file) && !gathersTexts(file, path))
      .map((path) => `${file} imports ${path}`),
  );
  expect(files.filter((file) => placeOf(file) < 0)).toEqual([]);
  expect(backward).toEqual([]);
});
