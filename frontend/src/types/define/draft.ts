import type {
  AttributeDefinitionInput,
  EndDefinitionInput,
  EnumElementInput,
  PresentationInput,
  RelationshipDefinitionInput,
  TypeCategory,
  TypeInput,
} from "../../gql/graphql";
import type { Definition } from "../definition";

/** A row of a form keeps its key while its name is typed. */
export type Keyed<Row> = Row & { key: number };

/** A whole definition, since the server replaces it whole: also what no field of the form shows. */
export type Draft = {
  name: string;
  category: TypeCategory;
  description: string;
  service: string;
  superTypes: string[];
  entityTypes: string[];
  attributes: Keyed<AttributeDefinitionInput>[];
  elements: Keyed<EnumElementInput>[];
  relationship?: RelationshipDefinitionInput;
  presentation: PresentationInput;
  options: unknown;
};

export const inherits = (category: TypeCategory) =>
  category === "ENTITY" || category === "CLASSIFICATION";

const blankEnd: EndDefinitionInput = { typeName: "", name: "", cardinality: "SET" };

export function blankDraft(category: TypeCategory, superType?: string): Draft {
  const hasRow = category === "STRUCT" || category === "BUSINESS_METADATA";
  return {
    name: "",
    category,
    description: "",
    service: "",
    superTypes: superType ? [superType] : [],
    entityTypes: [],
    attributes: hasRow ? [{ key: 0, name: "", typeName: "string" }] : [],
    elements: category === "ENUM" ? [{ key: 0, value: "", ordinal: 0 }] : [],
    relationship:
      category === "RELATIONSHIP"
        ? { kind: "ASSOCIATION", propagation: "NONE", one: blankEnd, two: blankEnd }
        : undefined,
    presentation: {},
    options: {},
  };
}

/** The client adds `__typename` to what it reads, and the server refuses that in an input. */
function asInput<Value extends object>(value: Value): Value {
  const { __typename: _, ...rest } = value as Value & { __typename?: string };
  return rest as Value;
}

export function draftOf(type: Definition): Draft {
  const { relationship } = type;
  const keyed = <Row extends object>(rows: Row[]) =>
    rows.map((row, key) => ({ ...asInput(row), key }));
  return {
    name: type.name,
    category: type.category,
    description: type.description ?? "",
    service: type.service ?? "",
    superTypes: type.superTypes.map(({ name }) => name),
    entityTypes: type.entityTypes.map(({ name }) => name),
    attributes: keyed(type.attributes),
    elements: keyed(type.elements),
    relationship: relationship
      ? { ...asInput(relationship), one: asInput(relationship.one), two: asInput(relationship.two) }
      : undefined,
    presentation: asInput(type.presentation),
    options: type.options,
  };
}

export function inputOf({ attributes, elements, ...draft }: Draft): TypeInput {
  return {
    ...draft,
    name: draft.name.trim(),
    description: draft.description.trim() || null,
    service: draft.service.trim() || null,
    attributes: attributes.map(({ key: _, ...it }) => ({ ...it, name: it.name.trim() })),
    elements: elements.map(({ key: _, ...it }) => ({ ...it, value: it.value.trim() })),
  };
}

export const nextKey = (rows: { key: number }[]) => Math.max(-1, ...rows.map(({ key }) => key)) + 1;

/** What made sense only for an attribute's old type goes with it. */
export function retyped<Attribute extends AttributeDefinitionInput>(
  attribute: Attribute,
  typeName: string,
): Attribute {
  const forValues = { default: null, maxLength: null, unique: false };
  const forLinks = { owned: false, inverse: null, soft: false };
  const forLists = { cardinality: "SINGLE", minCount: null, maxCount: null };
  return { ...attribute, ...forValues, ...forLinks, ...forLists, typeName };
}
