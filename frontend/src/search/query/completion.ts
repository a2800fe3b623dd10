import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { client } from "../../api/client";
import { graphql } from "../../gql";
import { type Wanted, wantedAfter } from "./wanted";

const SYSTEM_ATTRIBUTES = [
  "__createdBy",
  "__guid",
  "__isIncomplete",
  "__labels",
  "__modificationTimestamp",
  "__modifiedBy",
  "__state",
  "__timestamp",
  "__typeName",
];

const LAST_WORD = /[\p{L}\d_$]*$/u;
const WHOLE_WORD = /^[\p{L}\d_$]*$/u;

const QuerySourcesDocument = graphql(`
  query QuerySources {
    entities: types(category: ENTITY) { nodes { name entityCount } }
    tags: types(category: CLASSIFICATION) { nodes { name } }
  }
`);

const QueryMembersDocument = graphql(`
  query QueryMembers($name: String!) {
    type(name: $name) {
      name
      allAttributes { name typeName description }
      links { name targets { name } }
    }
  }
`);

// Completion must not wait for the server at every key.
const CACHED = { requestPolicy: "cache-first" } as const;

const named = (label: string, type: string, rest?: Partial<Completion>): Completion => ({
  label,
  type,
  apply: WHOLE_WORD.test(label) ? label : `\`${label}\``,
  ...rest,
});

async function typeAt(source: string, path: string[]) {
  const read = async (name: string | undefined) =>
    name ? (await client.query(QueryMembersDocument, { name }, CACHED)).data?.type : undefined;
  let type = await read(source);
  for (const [depth, step] of path.entries()) {
    const link = type?.links.find(({ name }) => name === step);
    const attribute = type?.allAttributes.find(({ name }) => name === step);
    // A path may also start with the name of a tag or an aspect.
    type = await read(link?.targets[0]?.name ?? attribute?.typeName ?? (depth ? undefined : step));
  }
  return type;
}

async function optionsFor(wanted: Wanted): Promise<Completion[]> {
  const keywords = "keywords" in wanted ? wanted.keywords : [];
  const words = keywords.map((label) => ({ label, type: "keyword" }));
  if (wanted.kind === "keyword") return words;
  if (wanted.kind === "member") {
    const type = await typeAt(wanted.source, wanted.path);
    const attributes = (type?.allAttributes ?? []).map(({ name, typeName, description }) =>
      named(name, "property", { detail: typeName, info: description ?? undefined, boost: 1 }),
    );
    const links = (type?.links ?? [])
      .filter(({ name }) => !attributes.some(({ label }) => label === name))
      .map(({ name, targets }) => named(name, "property", { detail: targets[0]?.name }));
    const system = SYSTEM_ATTRIBUTES.map((name) => named(name, "property", { boost: -1 }));
    return [...attributes, ...links, ...system, ...words];
  }
  const { data } = await client.query(QuerySourcesDocument, {}, CACHED);
  const tags = data?.tags.nodes.map(({ name }) => named(name, "constant")) ?? [];
  if (wanted.kind === "tag") return [...tags, { label: "null", type: "keyword" }];
  const types = (data?.entities.nodes ?? []).map(({ name, entityCount }) =>
    named(name, "class", { detail: String(entityCount ?? 0), boost: entityCount ? 1 : -1 }),
  );
  return [...types, ...tags];
}

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const from = context.pos - (context.matchBefore(/\S*/)?.text.match(LAST_WORD)?.[0].length ?? 0);
  const before = context.state.sliceDoc(0, from);
  const wanted = wantedAfter(before);
  if (!wanted || (from === context.pos && !context.explicit && !before.endsWith("."))) return null;
  return { from, options: await optionsFor(wanted), validFor: WHOLE_WORD };
}
