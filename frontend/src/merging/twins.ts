import { useQuery } from "urql";
import { allows } from "../entity/viewpoint";
import { graphql } from "../gql";
import type { LikelyTwinsQuery, PickerOptionFragment } from "../gql/graphql";
import { useLanguage } from "../i18n/useLanguage";

export const LikelyTwinsDocument = graphql(`
  query LikelyTwins($of: ID, $first: Int!, $language: String) {
    likelyTwins(of: $of, first: $first) {
      duplicate { ...PickerOption allowedActions }
      original { ...PickerOption allowedActions }
    }
  }
`);

const MOST_OF_ONE = 5;

export type Twins = LikelyTwinsQuery["likelyTwins"][number];

export type Side = Omit<PickerOptionFragment, "parent">;

export type Pair<Entity = Side> = { duplicate: Entity; original: Entity };

/** They are only a hint, so a failure reads as none. */
export function useTwinsOf(id: string, { pause = false } = {}): Twins[] {
  const variables = { of: id, first: MOST_OF_ONE, language: useLanguage() };
  const [{ data }] = useQuery({ query: LikelyTwinsDocument, variables, pause });
  return data?.likelyTwins ?? [];
}

export const otherOf = <Entity extends Side>({ duplicate, original }: Pair<Entity>, id: string) =>
  duplicate.id === id ? original : duplicate;

export const swapped = <Entity>({ duplicate, original }: Pair<Entity>) => ({
  duplicate: original,
  original: duplicate,
});

/** The way round in which the viewer may merge them, if any. The server's comes first. */
export const allowedWay = (twins: Twins) =>
  [twins, swapped(twins)].find(
    ({ duplicate, original }) => allows(duplicate, "DELETE") && allows(original, "EDIT"),
  );
