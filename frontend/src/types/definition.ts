import { graphql } from "../gql";
import type { TypeDetailQuery } from "../gql/graphql";

export const TypeDetailDocument = graphql(`
  query TypeDetail($name: String!) {
    type(name: $name) {
      ...TypeSummary
      service
      options
      subTypes { name category }
      attributes { ...WholeAttribute }
      allAttributes { ...AttributeField unique }
      links { name many required owns targets { name } }
      elements { value ordinal description }
      entityTypes { name }
      relationship { kind propagation one { ...WholeEnd } two { ...WholeEnd } }
      presentation { role parent name description dataType code }
    }
  }
  fragment WholeAttribute on AttributeDefinition {
    name typeName description required unique indexable cardinality minCount maxCount maxLength
    default owned inverse soft entityTypes options
  }
  fragment WholeEnd on EndDefinition { typeName name cardinality container legacy description }
`);

export type Definition = NonNullable<TypeDetailQuery["type"]>;
