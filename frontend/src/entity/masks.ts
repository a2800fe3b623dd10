import { graphql } from "../gql";
import type { CodeAttributesFragment } from "../gql/graphql";

graphql(`
  fragment CodeAttributes on TypeDefinition {
    presentation { code }
    superTypes { presentation { code } }
  }
`);

type Maskable = { maskedAttributes: string[] };

/** A policy may mask descriptions as such, or one of the attributes that usually hold them. */
const DESCRIPTION_ATTRIBUTES = ["description", "comment", "userDescription"];

export const masksDescription = (entity: Maskable & { description?: string | null }) =>
  entity.maskedAttributes.some(
    (name) =>
      name === "$descriptions" || (!entity.description && DESCRIPTION_ATTRIBUTES.includes(name)),
  );

export const masksRange = ({ maskedAttributes }: Maskable) =>
  maskedAttributes.includes("$statistics");

export const masksCode = ({
  maskedAttributes,
  type,
}: Maskable & { type: CodeAttributesFragment }) =>
  [type, ...type.superTypes].some(({ presentation }) =>
    presentation.code.some((name) => maskedAttributes.includes(name)),
  );

/** The entity's own attributes, as against those of its business metadata. */
export const maskedOwn = ({ maskedAttributes }: Maskable) =>
  maskedAttributes.filter((name) => !/^\$|\./.test(name));

export const maskedIn = ({ maskedAttributes }: Maskable, group: string) =>
  maskedAttributes.flatMap((name) =>
    name.startsWith(`${group}.`) ? name.slice(group.length + 1) : [],
  );
