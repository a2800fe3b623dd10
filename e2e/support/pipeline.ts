import { expect, type Page } from "@playwright/test";
import { test as base, openSignedIn } from "./fixtures";
import { Server } from "./server";

const SYSTEM = "plant";

const to = (...names: string[]) => names.map((qualifiedName) => ({ qualifiedName }));

function entity(type: string, name: string, links: Record<string, string[]>, attributes = {}) {
  return {
    type: `generic_${type}`,
    attributes: { qualifiedName: name, name: name.split(".").at(-1), ...attributes },
    links: Object.entries(links).map(([name, names]) => ({ name, to: to(...names) })),
  };
}

export const table = (name: string, ...columns: string[]) => [
  entity("table", name, { container: [SYSTEM] }),
  ...columns.map((column) => entity("column", `${name}.${column}`, { parent: [name] })),
];

/** A job called `load_` and its first output, which copies these columns from its first input. */
export function job(inputs: string[], outputs: string[], ...columns: string[]) {
  const name = `load_${outputs[0]}`;
  const code = `insert into ${outputs[0]}\nselect ${columns.join(",\n  ") || "*"}\nfrom ${inputs}`;
  return [
    entity("job", name, { container: [SYSTEM], inputs, outputs }, { code }),
    ...columns.map((column) =>
      entity("column_job", `${name}.${column}`, {
        job: [name],
        inputs: [`${inputs[0]}.${column}`],
        outputs: [`${outputs[0]}.${column}`],
      }),
    ),
  ];
}

/** Tables in a row, each copied from the one before, column by column. */
export const chain = (names: string[], ...columns: string[]) =>
  names.flatMap((name, index) => [
    ...table(name, ...columns),
    ...(index > 0 ? job(names.slice(index - 1, index), [name], ...columns) : []),
  ]);

/** A catalog that tests write to. Each test keeps to names of its own. */
export class Plant {
  constructor(readonly server: Server) {}

  async add(...entities: object[][]) {
    const answer = await this.server.graphql(
      "mutation ($entities: [EntityInput!]!) { entitiesUpsert(entities: $entities) { userErrors { message } } }",
      { entities: [entity("system", SYSTEM, {}), ...entities.flat()] },
    );
    expect(answer).toEqual({ entitiesUpsert: { userErrors: [] } });
  }

  async read<Entity>(qualifiedName: string, fields: string) {
    const query = `query ($qualifiedName: String) { entity(qualifiedName: $qualifiedName) { ${fields} } }`;
    return (await this.server.graphql<{ entity: Entity }>(query, { qualifiedName })).entity;
  }

  async idOf(qualifiedName: string) {
    return (await this.read<{ id: string }>(qualifiedName, "id")).id;
  }

  async open(page: Page, qualifiedName: string, rest = "") {
    await openSignedIn(page, this.server, `/asset/${await this.idOf(qualifiedName)}${rest}`);
  }
}

export const test = base.extend<object, { plant: Plant }>({
  plant: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Server.start();
      await use(new Plant(server));
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});
