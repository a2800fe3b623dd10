import { read, send } from "../api/send";
import { graphql } from "../gql";
import type { Entry } from "./names";

export const UpdateTermDocument = graphql(`
  mutation UpdateTerm($id: ID!, $name: String, $glossary: ID, $details: TermDetails) {
    termUpdate(id: $id, name: $name, glossary: $glossary, details: $details) {
      userErrors { ...Mistake }
    }
  }
`);

const RenameCategoryDocument = graphql(`
  mutation RenameCategory($id: ID!, $name: String!) {
    categoryUpdate(id: $id, name: $name) { userErrors { ...Mistake } }
  }
`);

const RenameGlossaryDocument = graphql(`
  mutation RenameGlossary($id: ID!, $name: String!) {
    glossaryUpdate(id: $id, name: $name) { userErrors { ...Mistake } }
  }
`);

export function rename({ id, role }: Entry, name: string) {
  if (role === "GLOSSARY") return send(RenameGlossaryDocument, { id, name });
  if (role === "CATEGORY") return send(RenameCategoryDocument, { id, name });
  return send(UpdateTermDocument, { id, name });
}

export const CreateGlossaryDocument = graphql(`
  mutation CreateGlossary($name: String!) {
    glossaryCreate(name: $name) { glossary { id } userErrors { ...Mistake } }
  }
`);

export const CreateCategoryDocument = graphql(`
  mutation CreateCategory($glossary: ID!, $parent: ID, $name: String!) {
    categoryCreate(glossary: $glossary, parent: $parent, name: $name) {
      category { id }
      userErrors { ...Mistake }
    }
  }
`);

export const CreateTermDocument = graphql(`
  mutation CreateTerm($glossary: ID!, $name: String!, $details: TermDetails) {
    termCreate(glossary: $glossary, name: $name, details: $details) {
      term { id }
      userErrors { ...Mistake }
    }
  }
`);

export const MoveCategoryDocument = graphql(`
  mutation MoveCategory($id: ID!, $to: ID!) {
    categoryMove(id: $id, to: $to) { userErrors { ...Mistake } }
  }
`);

const PlaceDocument = graphql(`
  query GlossaryPlace($id: ID!) {
    entity(id: $id) {
      id
      asCategory {
        id
        glossary { id }
        parent { id }
        categories(first: 1) { totalCount }
        terms(first: 1) { totalCount }
      }
      asTerm { id glossary { id } categories { id } assignedEntities(first: 1) { totalCount } }
      asGlossary { id terms(first: 1) { totalCount } assignedEntities(first: 1) { totalCount } }
    }
  }
`);

/** Where an entry lies at this moment, and what it holds. */
export async function placeOf(id: string) {
  const { asGlossary, asCategory, asTerm } = (await read(PlaceDocument, { id })).entity ?? {};
  const glossary = (asGlossary ?? asCategory?.glossary ?? asTerm?.glossary)?.id ?? id;
  return {
    glossary,
    /** The categories that it lies directly in. */
    categories: (asTerm?.categories ?? [asCategory?.parent]).flatMap((it) => it?.id ?? []),
    terms: (asGlossary ?? asCategory)?.terms.totalCount ?? 0,
    subcategories: asCategory?.categories.totalCount ?? 0,
    assets: (asGlossary ?? asTerm)?.assignedEntities.totalCount ?? 0,
  };
}
