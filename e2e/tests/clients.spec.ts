import { execFile } from "node:child_process";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "@playwright/test";
import { test } from "../support/fixtures";
import { mutate } from "../support/mutate";

const FRONTEND = fileURLToPath(new URL("../../frontend", import.meta.url));

/** The web app's own copy of a tool. */
async function run(tool: string, ...flags: string[]) {
  const ran = promisify(execFile)(join(FRONTEND, "node_modules/.bin", tool), flags, {
    cwd: FRONTEND,
  });
  await ran.catch((error) => expect(error.stdout + error.stderr, tool).toBe(""));
}

const APP = `
import { graphql } from "./gql";
import type { TablesQuery } from "./gql/graphql";

graphql(\`
  query Tables($where: hive_table__Where) {
    hive_table(where: $where) { name db { name } columns { name type } }
    kettle { litres heatedBy { ... on hive_table { retention } } }
  }
\`);

export function read({ hive_table: [table], kettle: [kettle] }: TablesQuery) {
  const type: string | null | undefined = table?.columns[0]?.type;
  // @ts-expect-error it is a number
  const litres: string | null | undefined = kettle?.litres;
  return [type, litres];
}
`;

test("GraphQL Code Generator types an app from the catalog's own types", async ({
  demoServer: server,
}) => {
  test.slow();
  await mutate(
    server,
    `typesExtend(types: [
      { name: "kettle", category: ENTITY, superTypes: ["Asset"], attributes: [
        { name: "litres", typeName: "double" }, { name: "heatedBy", typeName: "DataSet" }] }
      { name: "水壶", category: ENTITY, attributes: [{ name: "容 量", typeName: "int" },
        { name: "null", typeName: "int" }] }])`,
  );
  // The generated code imports a package, so it lies where that can be found.
  const folder = join(FRONTEND, "node_modules/.cache/typed-app");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const settings = {
    schema: {
      [`${server.url}/graphql/typed`]: { headers: { Authorization: server.authorization } },
    },
    documents: join(folder, "app.ts"),
    generates: { [join(folder, "gql/")]: { preset: "client" } },
  };
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "preserve" };
  await writeFile(join(folder, "app.ts"), APP);
  await writeFile(join(folder, "codegen.json"), JSON.stringify(settings));
  await writeFile(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["app.ts"] }),
  );

  await run("graphql-codegen", "--errors-only", "--config", join(folder, "codegen.json"));
  await run("tsc", "--project", folder);
});

test("the official MCP client finds a table, reads it, follows it and looks up a term", async ({
  demoServer: server,
}) => {
  const connect = async (headers: Record<string, string>) => {
    const client = new Client({ name: "test", version: "1" });
    const url = new URL(`${server.url}/mcp`);
    await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
    return client;
  };
  await expect(connect({})).rejects.toThrow();
  const { apiToken } = await mutate<{ apiToken: { secret: string } }>(
    server,
    'apiTokenCreate(name: "assistant")',
    "apiToken { secret }",
  );
  const client = await connect({ Authorization: `Bearer ${apiToken.secret}` });
  const call = async (name: string, given: Record<string, unknown>) =>
    (await client.callTool({ name, arguments: given })).structuredContent;
  const holding = (item: Record<string, unknown>) =>
    expect.arrayContaining([expect.objectContaining(item)]);

  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name).sort()).toEqual(["asset", "glossary", "lineage", "search"]);
  expect(tools.every((tool) => tool.description && tool.annotations?.readOnlyHint)).toBe(true);

  const asset = "dim.dim_member_customer@warehouse";
  expect(await call("search", { text: "顾客 tag:PII type:table", limit: 1 })).toMatchObject({
    hits: [{ qualifiedName: asset, matchedColumns: expect.arrayContaining(["email"]) }],
  });
  expect(await call("asset", { asset })).toMatchObject({
    lifecycle: { state: "CERTIFIED" },
    layer: "DIM",
    columns: holding({ name: "email", tags: ["PII_Contact"] }),
  });
  expect(await call("lineage", { asset, direction: "upstream", depth: 1 })).toMatchObject({
    edges: holding({ from: "ods.ods_member_customer@warehouse", to: asset }),
  });
  expect(await call("glossary", { text: "净收入" })).toMatchObject({
    terms: holding({
      name: "Net revenue",
      details: expect.objectContaining({ state: "APPROVED" }),
    }),
  });
  expect(await client.callTool({ name: "asset", arguments: { asset: "email" } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^AMBIGUOUS: \d+ entities are called "email"/) }],
  });
  await client.close();
});
