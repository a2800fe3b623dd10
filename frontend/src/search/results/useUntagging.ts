import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { ClassifyDocument, UnclassifyDocument } from "../../entity/edit/mutations";
import { holdersBySettings } from "../../entity/edit/tagSettings";
import type { Targets } from "../../entity/edit/targets";
import { useChange } from "../../entity/edit/useChange";
import { graphql } from "../../gql";

// A dry run shows the entities as they still are, with the settings that Undo must bring back.
const HoldersDocument = graphql(`
  mutation TagHolders($entities: [EntityReference!], $search: SearchInput, $name: String!) {
    entitiesUnclassify(entities: $entities, search: $search, classifications: [$name], dryRun: true) {
      effect { changed(first: 1000) { totalCount nodes { id classifications { ...TagSettings } } } }
      userErrors { ...Mistake }
    }
  }
`);

/** Takes a tag off many entities. It always asks first, with the count, and offers Undo. */
export function useUntagging(targets: Targets) {
  const { t } = useTranslation();
  const { run } = useChange();

  async function untag(name: string, dryRun: boolean) {
    const before = dryRun ? undefined : await send(HoldersDocument, { ...targets, name });
    const { outcome } = await send(UnclassifyDocument, { ...targets, name, dryRun });
    const { nodes = [], totalCount = 0 } = before?.entitiesUnclassify.effect?.changed ?? {};
    return { outcome, removed: nodes.length < totalCount ? [] : holdersBySettings(nodes, name) };
  }

  return (name: string) =>
    run((dryRun) => untag(name, dryRun), {
      done: t("edits.removeTag.done", { name }),
      canUndo: ({ removed }) => removed.length > 0,
      async undo({ removed }) {
        for (const group of removed) await send(ClassifyDocument, group);
      },
      confirm: {
        title: t("edits.removeTag.ask", { name }),
        action: t("edits.removeTag.action"),
        effect: ({ outcome }) => outcome.effect,
      },
    });
}
