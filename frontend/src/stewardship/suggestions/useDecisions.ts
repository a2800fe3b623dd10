import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { UnclassifyDocument } from "../../entity/edit/mutations";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";
import type { SuggestionFragment, TagSuggestionInput } from "../../gql/graphql";

const AcceptDocument = graphql(`
  mutation AcceptSuggestions($suggestions: [TagSuggestionInput!]!, $dryRun: Boolean!) {
    tagSuggestionsAccept(suggestions: $suggestions, dryRun: $dryRun) {
      effect { ...EffectCounts }
      userErrors { ...Mistake }
    }
  }
`);

const DismissDocument = graphql(`
  mutation DismissSuggestions($suggestions: [TagSuggestionInput!]!, $dismissed: Boolean!) {
    tagSuggestionsDismiss(suggestions: $suggestions, dismissed: $dismissed) {
      userErrors { ...Mistake }
    }
  }
`);

const inputsOf = (chosen: SuggestionFragment[]): TagSuggestionInput[] =>
  chosen.map(({ entity, typeName }) => ({ id: entity.id, typeName }));

/** Only a column without the tag is suggested, so taking it off again loses nothing. */
async function takeOff(accepted: TagSuggestionInput[]) {
  for (const name of new Set(accepted.map(({ typeName }) => typeName))) {
    const entities = accepted.filter((it) => it.typeName === name).map(({ id }) => ({ id }));
    await send(UnclassifyDocument, { entities, name });
  }
}

/** Accepts and dismisses suggestions, with Undo. */
export function useDecisions() {
  const { t } = useTranslation("stewardship");
  const { run, busy } = useChange();
  return {
    busy,
    accept(chosen: SuggestionFragment[]) {
      const suggestions = inputsOf(chosen);
      return run((dryRun) => send(AcceptDocument, { suggestions, dryRun }), {
        done: t("suggestions.accepted", { count: chosen.length }),
        undo: () => takeOff(suggestions),
        confirm: {
          title: t("suggestions.askToSpread"),
          action: t("suggestions.accept"),
          effect: (data) => data.tagSuggestionsAccept.effect,
          above: new Set(suggestions.map(({ id }) => id)).size,
        },
      });
    },
    dismiss(chosen: SuggestionFragment[]) {
      const suggestions = inputsOf(chosen);
      return run(() => send(DismissDocument, { suggestions, dismissed: true }), {
        done: t("suggestions.dismissed", { count: chosen.length }),
        undo: () => send(DismissDocument, { suggestions, dismissed: false }),
      });
    },
  };
}
