import { read } from "../../api/send";
import { graphql } from "../../gql";
import type { GlossaryFolderQueryVariables, TermState } from "../../gql/graphql";
import type { Entry } from "../names";
import { GlossariesDocument } from "../useGlossaries";

export const ROOT = "root";
const PAGE_SIZE = 500;

/** A term may be filed in several places, so its key is made of its folder's id and its own. */
export type TreeNode = { key: string; folderId: string } & (
  | { kind: "folder"; entry: Entry; terms: number }
  | { kind: "term"; entry: Entry; state: TermState }
  | { kind: "more"; entry?: undefined; hidden: number }
);

const termKey = (folderId: string, id: string) => `${folderId}/${id}`;

const FolderDocument = graphql(`
  query GlossaryFolder($id: ID!, $first: Int!, $after: String, $language: String) {
    entity(id: $id) {
      id
      asGlossary {
        id
        categories(first: 1000) { nodes { ...CategorySize } }
        terms(unfiled: true, first: $first, after: $after) { ...TreeTerms }
      }
      asCategory {
        id
        categories(first: 1000) { nodes { ...CategorySize } }
        terms(first: $first, after: $after) { ...TreeTerms }
      }
    }
  }
  fragment TreeTerms on TermConnection {
    totalCount
    pageInfo { hasNextPage endCursor }
    nodes { id state entity { ...EntryName } }
  }
`);

type Sized = { id: string; entity: Entry; terms: { totalCount: number } };

const folderNode = (folderId: string, { id, entity, terms }: Sized): TreeNode => ({
  kind: "folder",
  key: id,
  folderId,
  entry: entity,
  terms: terms.totalCount,
});

/** What lies directly in a folder: its categories, then so many pages of its terms. */
export async function readFolder(id: string, pages: number, language: string): Promise<TreeNode[]> {
  if (id === ROOT) {
    const { glossaries } = await read(GlossariesDocument, { language });
    return glossaries.nodes.map((glossary) => folderNode(id, glossary));
  }
  const nodes: TreeNode[] = [];
  let after: string | null | undefined;
  for (let page = 1; ; page++) {
    const variables: GlossaryFolderQueryVariables = {
      id,
      first: PAGE_SIZE,
      after,
      language,
    };
    const { entity } = await read(FolderDocument, variables);
    const folder = entity?.asGlossary ?? entity?.asCategory;
    if (!folder) return nodes;
    const { categories, terms } = folder;
    if (page === 1) nodes.push(...categories.nodes.map((category) => folderNode(id, category)));
    for (const { state, entity: entry } of terms.nodes) {
      nodes.push({ kind: "term", key: termKey(id, entry.id), folderId: id, entry, state });
    }
    if (!terms.pageInfo.hasNextPage) return nodes;
    if (page === pages) {
      const hidden = terms.totalCount - page * PAGE_SIZE;
      return [...nodes, { kind: "more", key: termKey(id, "more"), folderId: id, hidden }];
    }
    after = terms.pageInfo.endCursor;
  }
}
