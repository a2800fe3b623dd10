import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { artifactsInArchive, dbtProjectsAmong } from "./dbt";

/** Each file holds its own path, so that the chosen ones can be told from their namesakes. */
async function chosen(paths: string[], content = "dbt_schema_version") {
  const all = paths.map((path) => ({
    path,
    file: new File([`${path} ${content}`], path.replace(/.*\//, "")),
  }));
  const origin = async ({ file }: { file: File }) => (await file.text()).split(" ")[0];
  return Promise.all((await dbtProjectsAmong(all)).map((it) => Promise.all(it.map(origin))));
}

test("of a project, only the artifacts in its target are taken", async () => {
  const others = [
    "shop/docs/manifest.json",
    "shop/dbt_packages/utils/target/manifest.json",
    "shop/models/orders.sql",
    "shop/target/compiled/orders.sql",
    "shop/target/semantic_manifest.json",
  ];
  const artifacts = ["shop/target/manifest.json.gz", "shop/target/run_results.json"];
  expect(await chosen([...others, ...artifacts])).toEqual([artifacts]);
});

test("artifacts may come without a folder, but not without their manifest", async () => {
  expect(await chosen(["catalog.json", "manifest.json"])).toEqual([
    ["manifest.json", "catalog.json"],
  ]);
  expect(await chosen(["catalog.json", "sources.json"])).toEqual([]);
});

test("another tool's manifest does not make a folder of scripts a project", async () => {
  expect(await chosen(["etl/manifest.json", "etl/load.sql"], "{}")).toEqual([]);
});

test("artifacts are found in an archive, and a damaged one has none", async () => {
  const text = strToU8("{}");
  const bytes = new Uint8Array(zipSync({ "target/manifest.json": text, "target/a.sql": text }));
  expect(await artifactsInArchive(new File([bytes], "target.zip"))).toMatchObject([
    { path: "target/manifest.json", file: { name: "manifest.json" } },
  ]);
  expect(await artifactsInArchive(new File([bytes.slice(0, -30)], "target.zip"))).toEqual([]);
});

test("two projects are kept apart", async () => {
  expect(await chosen(["a/target/manifest.json", "b/target/manifest.json"])).toHaveLength(2);
});
