import type { TFunction } from "i18next";
import type { EntityDescriptionFragment, EntityNameFragment } from "../gql/graphql";
import { isBusiness, isRole, type OptionalRole } from "./roles";

const SPELLINGS = new Map(
  "ADLS AWS DB DDL GCP HBase HDFS ID ML RDBMS S3 SQL URI URL"
    .split(" ")
    .map((word) => [word.toLowerCase(), word]),
);

/** Turns a programmer's name, such as `hdfs_path` or `lastAccessTime`, into words. */
export function humanize(identifier: string): string {
  const words = identifier
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .split(/[\s_]+/)
    .filter(Boolean)
    .map((word) => SPELLINGS.get(word.toLowerCase()) ?? word.toLowerCase())
    .join(" ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A type's name in words: the reader's own, for the common built-in types. */
export function typeLabel(name: string, t: TFunction): string {
  const known: Record<string, string> = t("typeNames", { returnObjects: true });
  const plain = name.replace(/^generic_/, "");
  const role = plain.toUpperCase();
  if (plain !== name && isRole(role)) return t(`roles.${role}`);
  return (Object.hasOwn(known, name) && known[name]) || humanize(plain);
}

/** What sort of thing this is, in the reader's words. */
export function kindLabel(entity: Pick<EntityNameFragment, "role" | "typeName">, t: TFunction) {
  // Its role only keeps it out of the way, and says nothing to a reader.
  if (entity.typeName === "generic_sql_script") return typeLabel(entity.typeName, t);
  return entity.role ? t(`roles.${entity.role}`) : humanize(entity.typeName);
}

export type Titled = {
  name: string;
  role?: OptionalRole;
  displayName?: string | null;
  parent?: { name: string } | null;
};

/** What to call an entity where there is room for one name. */
export function titleOf({ name, role, displayName, parent }: Titled): string {
  if (role === "COLUMN" && parent) return `${parent.name}.${name}`;
  return (isBusiness(role) && displayName) || name;
}

/** Where there is room for two names: the one that leads, and the other if it differs. */
export function namePair({ name, role, displayName }: Titled): [string, string | undefined] {
  if (!displayName || displayName === name) return [name, undefined];
  return isBusiness(role) ? [displayName, name] : [name, displayName];
}

type Described = Pick<EntityDescriptionFragment, "description" | "translations">;

/** The translation that describes it in the language, or else in a variant of it. */
export function translationIn({ translations }: Described, language: string) {
  const base = (tag: string) => tag.split("-")[0];
  const near = translations.filter((it) => it.description && base(it.language) === base(language));
  return near.find((it) => it.language === language) ?? near[0];
}

/** Its own description: translated if it can be, or else as first written. */
export const descriptionIn = (entity: Described, language: string) =>
  translationIn(entity, language)?.description ?? entity.description;

type Placed = { role?: OptionalRole; ancestors: Titled[] };

const pathOf = (ancestors: Titled[]) => ancestors.map(titleOf).join(" / ");

/** All that it lies in, outermost first. A column's title names its table already. */
export const placeOf = ({ ancestors, role }: Placed) =>
  pathOf(role === "COLUMN" ? ancestors.slice(0, -1) : ancestors);

/** Such as "Table in shop / sales", which tells an entity from its namesakes. */
export function kindAndPlace(entity: Placed & Pick<EntityNameFragment, "typeName">, t: TFunction) {
  const kind = kindLabel(entity, t);
  const place = pathOf(entity.ancestors);
  return place ? t("entity.kindIn", { kind, place }) : kind;
}

/** The people and teams in the catalog, or else the bare name that the source system gave. */
export const ownerNames = (entity: { owners: Titled[]; ownerName?: string | null }) =>
  entity.owners.map(titleOf).join(", ") || entity.ownerName;
