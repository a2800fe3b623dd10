import { useQuery } from "urql";
import { readAhead } from "../api/readAhead";
import { graphql } from "../gql";
import type { GlossaryEntryQuery } from "../gql/graphql";
import { currentLanguage } from "../i18n/languages";
import { useLanguage } from "../i18n/useLanguage";

const EntryDocument = graphql(`
  query GlossaryEntry($id: ID!, $language: String) {
    entity(id: $id) {
      ...EntryName
      ...EntityName
      ...EntityDescription
      ...EntityChips
      qualifiedName
      version
      allowedActions
      updatedAt
      updatedBy
      asGlossary { id }
      asCategory { ...CategoryLine glossary { id entity { ...EntryName qualifiedName } } }
      asTerm {
        id
        state
        summary
        abbreviation
        usage
        examples
        glossary { id entity { ...EntryName qualifiedName } }
        categories { ...CategoryLine entity { ...EntityTitle } }
        steward { ...EntityTitle }
        metric { formula grain authority { ...EntityTitle } }
        relations { kind terms { id entity { ...EntryName } } }
      }
    }
  }
  fragment CategoryLine on GlossaryCategory {
    id
    entity { ...EntryName ancestors { ...EntryName } }
  }
`);

export type FullEntry = NonNullable<GlossaryEntryQuery["entity"]>;

export type Term = NonNullable<FullEntry["asTerm"]>;

export function useEntry(id: string | undefined) {
  const variables = { id: id ?? "", language: useLanguage() };
  return useQuery({ query: EntryDocument, variables, pause: !id });
}

export function readEntryAhead(id: string) {
  readAhead({ query: EntryDocument, variables: { id, language: currentLanguage() } });
}

/** What an entry lies in, outermost first. A term goes by its first category. */
export function trailOf({ asTerm, asCategory }: FullEntry) {
  const category = asTerm?.categories[0]?.entity;
  if (category) return [...category.ancestors, category];
  return asCategory?.entity.ancestors ?? (asTerm?.glossary ? [asTerm.glossary.entity] : []);
}
