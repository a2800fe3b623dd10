import type { TFunction } from "i18next";
import type { EntityNameFragment } from "../gql/graphql";

const SPELLINGS = new Map(
  ["DB", "DDL", "HBase", "HDFS", "ID", "ML", "RDBMS", "SQL", "URI", "URL"].map((word) => [
    word.toLowerCase(),
    word,
  ]),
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

/** What sort of thing this is, in the reader's words. */
export function kindLabel(entity: Pick<EntityNameFragment, "role" | "typeName">, t: TFunction) {
  return entity.role ? t(`roles.${entity.role}`) : humanize(entity.typeName);
}
