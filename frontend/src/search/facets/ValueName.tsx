import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { isGuid } from "../../entity/isGuid";
import { type Titled, titleOf, typeLabel } from "../../entity/labels";
import { isRole } from "../../entity/roles";
import { graphql } from "../../gql";
import type { LifecycleState } from "../../gql/graphql";
import { useLanguage } from "../../i18n/useLanguage";
import type { ListParam } from "../filters";

const FilterValueDocument = graphql(`
  query FilterValue($id: ID!, $language: String) {
    entity(id: $id) { id name role displayName(language: $language) }
  }
`);

export function valueName(list: ListParam, value: string, t: TFunction, entity?: Titled | null) {
  if (entity) return titleOf(entity);
  if (list === "role" && isRole(value)) return t(`roles.${value}`);
  if (list === "lifecycle") return t(`lifecycle.${value as LifecycleState}`);
  return list === "type" ? typeLabel(value, t) : value;
}

/** The name of a value in the address, where an entity is only an id. */
export function ValueName({ list, value }: { list: ListParam; value: string }) {
  const { t } = useTranslation();
  const isId = isGuid(value);
  const variables = { id: value, language: useLanguage() };
  const [{ data }] = useQuery({ query: FilterValueDocument, variables, pause: !isId });
  if (isId && !data?.entity) return data ? t("entity.deleted") : "…";
  return valueName(list, value, t, data?.entity);
}
