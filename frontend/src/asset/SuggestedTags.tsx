import { Lightbulb } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { usePagedList, useReadToEnd } from "../api/usePagedList";
import { useAsOf } from "../entity/viewpoint";
import { graphql } from "../gql";
import type { SuggestionFragment } from "../gql/graphql";
import { PopoverButton } from "../ui/PopoverButton";
import { Loading } from "../ui/States";
import classes from "./Governance.module.css";

const SuggestionCard = lazy(() => import("../stewardship/suggestions/SuggestionCard"));

graphql(`
  fragment Suggestion on TagSuggestion { entity { id name } typeName pattern looksLike }
`);

const SuggestionsWithinDocument = graphql(`
  query SuggestionsWithin($id: ID!, $after: String) {
    tagSuggestions(within: $id, first: 250, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { ...Suggestion }
    }
  }
`);

/** All that is suggested for a table's columns, or for one column and its fields. */
export function useSuggestionsWithin(id: string): SuggestionFragment[] {
  const list = usePagedList(SuggestionsWithinDocument, { id }, (data) => data.tagSuggestions);
  useReadToEnd(list);
  return (!useAsOf() && list.items) || [];
}

type Props = { columnId: string; among: SuggestionFragment[] };

/** A chip for each tag suggested for the column, which says why and takes the decision. */
export function SuggestedTags({ columnId, among }: Props) {
  const { t } = useTranslation();
  return among
    .filter(({ entity }) => entity.id === columnId)
    .map((suggestion) => {
      const label = t("columns.suggested", { name: suggestion.typeName });
      const chip = (
        <button type="button" className={classes.suggested} aria-label={label} title={label}>
          <Lightbulb size={12} />
          <span>{suggestion.typeName}</span>
        </button>
      );
      return (
        <PopoverButton key={suggestion.typeName} button={chip} position="bottom" withArrow>
          {() => (
            <Suspense fallback={<Loading />}>
              <SuggestionCard suggestion={suggestion} />
            </Suspense>
          )}
        </PopoverButton>
      );
    });
}
