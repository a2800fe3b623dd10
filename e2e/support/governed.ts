import { mutate } from "./mutate";
import type { Api } from "./server";

const ref = (name: string) => `{ qualifiedName: "${name}" }`;

function entity(
  type: string,
  qualifiedName: string,
  links: Record<string, string> = {},
  rest = "",
) {
  const linked = Object.entries(links).map(([name, to]) => `{ name: "${name}", to: [${ref(to)}] }`);
  return `{
    type: "generic_${type}", links: [${linked}], ${rest}
    attributes: { qualifiedName: "${qualifiedName}", name: "${qualifiedName.split(".").at(-1)}" }
  }`;
}

const inChinese = (name: string) => `translations: [{ language: "zh-CN", name: "${name}" }]`;

/** A tagged table that a job copies to another, with a term, a domain, a layer and an owner. */
export async function loadGovernedShop(server: Api) {
  await mutate(
    server,
    `typesCreate(types: [
    { name: "PII", category: CLASSIFICATION }
    { name: "Retained", category: CLASSIFICATION, attributes: [{ name: "years", typeName: "int" }] }
  ])`,
  );
  const entities = [
    entity("domain", "Sales", {}, inChinese("销售")),
    entity("layer", "DWD"),
    entity("team", "Analytics"),
    entity("system", "warehouse"),
    entity("database", "shop", { container: "warehouse", domain: "Sales", owners: "Analytics" }),
    entity("table", "shop.customers", { container: "shop" }),
    entity("table", "shop.buyers", { container: "shop", layer: "DWD" }, inChinese("买家")),
    entity("table", "shop.contacts", { container: "shop" }),
    entity(
      "column",
      "shop.customers.email",
      { parent: "shop.customers" },
      'description: "Where receipts go."',
    ),
    entity("column", "shop.buyers.email", { parent: "shop.buyers" }),
    entity("job", "load_buyers", {
      container: "warehouse",
      inputs: "shop.customers",
      outputs: "shop.buyers",
    }),
    entity("job", "load_contacts", {
      container: "warehouse",
      inputs: "shop.customers",
      outputs: "shop.contacts",
    }),
    entity("column_job", "copy_email", {
      job: "load_buyers",
      inputs: "shop.customers.email",
      outputs: "shop.buyers.email",
    }),
  ];
  await mutate(server, `entitiesUpsert(entities: [${entities}])`);

  const on = (name: string) => `entities: [${ref(name)}]`;
  const tag = (name: string, input: string) =>
    mutate(server, `entitiesClassify(${on(name)}, classifications: [{ ${input} }])`);
  await tag("shop.customers.email", 'type: "PII"');
  await tag("shop.customers", 'type: "Retained", values: { years: 7 }');
  await tag("shop.contacts", 'type: "Retained", values: { years: 1 }');
  await mutate(
    server,
    `entitiesLifecycleSet(${on("shop.buyers")}, lifecycle: { state: CERTIFIED })`,
  );
  await mutate(
    server,
    `entitiesLifecycleSet(${on("shop.contacts")}, lifecycle: {
    state: DEPRECATED, note: "No longer loaded.", successor: ${ref("shop.buyers")}
  })`,
  );

  const { glossary } = await mutate<{ glossary: { id: string } }>(
    server,
    'glossaryCreate(name: "Trade")',
    "glossary { id }",
  );
  await mutate(
    server,
    `termCreate(glossary: "${glossary.id}", name: "Reach", details: {
    description: "Buyers we can write to.", state: APPROVED, steward: ${ref("Analytics")}
    translations: [{ language: "zh-CN", name: "触达人数", description: "可以联系到的买家。" }]
    metric: { formula: "count(distinct email)", grain: "day", authority: ${ref("shop.buyers.email")} }
  })`,
  );
  await mutate(server, `entitiesTermsAssign(${on("shop.buyers")}, terms: [${ref("Reach@Trade")}])`);
}
