import { useNavigate, useParams } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { restoreEntity } from "../entity/edit/deletion";
import { useChange } from "../entity/edit/useChange";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import { toastError } from "../ui/toast";
import { placeOf } from "./mutations";
import { type Entry, namesOf } from "./names";

const DeleteTermDocument = graphql(`
  mutation DeleteTerm($id: ID!, $dryRun: Boolean!) {
    outcome: termDelete(id: $id, confirm: true, dryRun: $dryRun) { ...EditOutcome }
  }
`);

const DeleteGlossaryDocument = graphql(`
  mutation DeleteGlossary($id: ID!, $dryRun: Boolean!) {
    outcome: glossaryDelete(id: $id, confirm: true, dryRun: $dryRun) { ...EditOutcome }
  }
`);

const DeleteCategoryDocument = graphql(`
  mutation DeleteCategory($id: ID!) {
    outcome: categoryDelete(id: $id) { ...EditOutcome }
  }
`);

/** Deletes an entry, after saying what goes with it. */
export function useDelete() {
  const { t } = useTranslation();
  const { run } = useChange();
  const navigate = useNavigate();
  const shownId = useParams({ strict: false, select: (params) => params.id });

  async function remove(entry: Entry) {
    const { id, role } = entry;
    const name = namesOf(entry).title;
    const place = await placeOf(id);
    const isCategory = role === "CATEGORY";
    const warnings = [
      isCategory && t("glossary.deletion.category"),
      role === "GLOSSARY" && t("glossary.deletion.terms", { count: place.terms }),
      place.assets > 0 && t("glossary.deletion.assets", { count: place.assets }),
      !isCategory && t("glossary.deletion.restorable"),
    ];
    const document = role === "TERM" ? DeleteTermDocument : DeleteGlossaryDocument;

    async function write(dryRun: boolean) {
      const result = await (isCategory
        ? send(DeleteCategoryDocument, { id })
        : send(document, { id, dryRun }));
      // Its page is left before the refresh would show it as deleted.
      if (!dryRun && (id === shownId || role === "GLOSSARY")) {
        const above = place.categories[0] ?? place.glossary;
        await navigate(
          above === id ? { to: "/glossary" } : { to: "/glossary/$id", params: { id: above } },
        );
      }
      return result;
    }

    await run(write, {
      done: t("change.deleted", { name }),
      // Restoring a category would not bring back the categories that moved out of it.
      undo: place.subcategories > 0 ? undefined : () => restoreEntity(id),
      confirm: {
        title: t("change.askToDelete", { name }),
        text: warnings.filter(Boolean).join(" "),
        action: t("actions.delete"),
        danger: true,
        effect: place.assets > 0 ? ({ outcome }) => outcome.effect : undefined,
      },
    });
  }

  return (entry: Entry) =>
    remove(entry).catch((error) => toastError(t("change.failed"), describeError(error, t)));
}
