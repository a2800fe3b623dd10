import { graphql } from "../gql";
import type { EntryNameFragment } from "../gql/graphql";

graphql(`
  fragment EntryName on Entity {
    id
    name
    role
    displayName(language: $language)
    translations { language name }
  }
`);

/** A glossary, a category or a term. */
export type Entry = EntryNameFragment;

type Named = Pick<Entry, "name" | "displayName" | "translations">;

/** Its name for this reader, and beside it the name that colleagues of another language use. */
export function namesOf({ name, displayName, translations }: Named) {
  const title = displayName || name;
  const other = [name, ...translations.map((it) => it.name)].find((it) => it && it !== title);
  return { title, other: other ?? undefined };
}
