import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { EntityField } from "../../entity/EntityField";
import type { PickedEntity } from "../../entity/EntityPicker";
import { relationLabel } from "../../entity/fieldLabels";
import { AttributeFields } from "../../entity/values/AttributeFields";
import type { Values } from "../../entity/values/valueTypes";
import { graphql } from "../../gql";
import type { FormTypeFragment } from "../../gql/graphql";
import { typeDescription } from "../descriptions";
import { FieldGroup } from "../FormPage";
import type { Links } from "./links";

graphql(`
  fragment FormType on TypeDefinition {
    name
    category
    description
    allAttributes { ...AttributeField }
    links { name many required owns targets { name } }
  }
`);

/** What every type inherits and few people fill in. It is folded away, unless it is required. */
const SELDOM_USED = new Set([
  ...["replicatedFrom", "replicatedTo", "owner", "userDescription"],
  ...["inputToProcesses", "outputFromProcesses", "successor", "predecessors", "authorityFor"],
  ...["schema", "model", "pipeline"],
]);

/** Another type's reference to this one, which is as a rule edited from there. */
const isFarEnd = (name: string) => name.includes(".");

export type EntityDraft = { values: Values; links: Links<PickedEntity> };

type Props = {
  type: FormTypeFragment;
  draft: EntityDraft;
  onChange: (draft: EntityDraft) => void;
  /** How many entities are linked under a name, beyond those that the draft holds. */
  unlisted?: Map<string, number>;
  masked?: string[];
};

/** A field for each attribute and each link of a type. */
export function EntityFields({ type, draft, onChange, unlisted, masked }: Props) {
  const { t, i18n } = useTranslation();
  const { values, links } = draft;
  const names = (["name", "qualifiedName"] as const).flatMap((name) => {
    const found = type.allAttributes.find((it) => it.name === name && it.typeName === "string");
    return found ? { ...found, name } : [];
  });
  const others = type.allAttributes.filter(({ name }) => !names.some((it) => it.name === name));
  const isSeldom = ({ name, required }: { name: string; required: boolean }) =>
    !required && (SELDOM_USED.has(name) || isFarEnd(name));

  const attributeFields = (definitions: typeof others) =>
    definitions.length > 0 && (
      <AttributeFields
        definitions={definitions.map((it) => ({
          ...it,
          description: typeDescription(it, i18n.language) ?? null,
        }))}
        masked={masked}
        values={values}
        onChange={(values) => onChange({ values, links })}
      />
    );
  const linkFields = (definitions: typeof type.links) =>
    definitions.map(({ name, many, required, targets }) => {
      const count = unlisted?.get(name);
      return (
        <EntityField
          key={name}
          label={relationLabel(name, t)}
          description={count ? t("types.entity.unlisted", { count }) : undefined}
          {...{ many, required }}
          types={targets.map((target) => target.name)}
          value={links.get(name) ?? []}
          onChange={(entities) => onChange({ values, links: new Map(links).set(name, entities) })}
        />
      );
    });
  const usualLinks = type.links
    .filter((it) => !isSeldom(it))
    .sort((one, other) => Number(other.required) - Number(one.required));

  return (
    <>
      <FieldGroup>
        {names.map(({ name, required }) => (
          <TextInput
            key={name}
            label={name === "name" ? t("actions.name") : t("fields.qualifiedName")}
            description={name === "qualifiedName" && t("types.entity.qualifiedNameHint")}
            required={required}
            value={String(values[name] ?? "")}
            onChange={({ currentTarget }) =>
              onChange({ links, values: { ...values, [name]: currentTarget.value } })
            }
          />
        ))}
        {attributeFields(others.filter((it) => !isSeldom(it)))}
      </FieldGroup>
      {usualLinks.length > 0 && (
        <FieldGroup title={t("types.links")}>{linkFields(usualLinks)}</FieldGroup>
      )}
      {[...others, ...type.links].some(isSeldom) && (
        <FieldGroup title={t("types.entity.seldom")} isFolded>
          {attributeFields(others.filter(isSeldom))}
          {linkFields(type.links.filter(isSeldom))}
        </FieldGroup>
      )}
    </>
  );
}
