import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { graphql } from "../../gql";
import type { MaskableAttributesQuery } from "../../gql/graphql";
import { type Choice, NamesField } from "../fields/NamesField";
import { OF_ANY_TYPE } from "./draft";
import { attributeTitle } from "./sentence";

const MaskableDocument = graphql(`
  query MaskableAttributes {
    entities: types(category: ENTITY) { nodes { name attributes { name } presentation { name } } }
    aspects: types(category: BUSINESS_METADATA) { nodes { name attributes { name } } }
  }
`);

/** These name entities, as do those that a type says so of. The server masks none of them. */
const NAMING = ["name", "qualifiedName", "displayName", "abbreviation"];

/** Each attribute once, with the types that declare it. */
function choicesIn({ entities, aspects }: MaskableAttributesQuery): Choice[] {
  const naming = new Set([...NAMING, ...entities.nodes.flatMap((it) => it.presentation.name)]);
  const holders = new Map<string, string[]>();
  for (const type of entities.nodes) {
    for (const { name } of type.attributes) {
      if (!naming.has(name)) holders.set(name, [...(holders.get(name) ?? []), type.name]);
    }
  }
  return [
    ...[...holders].map(([name, types]) => ({ name, note: types.join(", ") })),
    ...aspects.nodes.flatMap((group) =>
      group.attributes.map(({ name }) => ({ name: `${group.name}.${name}` })),
    ),
  ].sort((one, other) => one.name.localeCompare(other.name));
}

export function AttributesField(props: { value: string[]; onChange: (names: string[]) => void }) {
  const { t } = useTranslation("admin");
  const [{ data, error }] = useQuery({ query: MaskableDocument });
  const general = OF_ANY_TYPE.map((name) => ({
    name,
    title: attributeTitle(name, t),
    note: t("policies.ofAnyType"),
  }));
  return (
    <NamesField
      {...props}
      label={t("policies.attributes")}
      choices={[...general, ...(data ? choicesIn(data) : [])]}
      error={error}
    />
  );
}
