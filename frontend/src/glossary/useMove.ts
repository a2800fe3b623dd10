import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { type Titled, titleOf } from "../entity/labels";
import { refiled } from "./moves";
import { MoveCategoryDocument, placeOf, UpdateTermDocument } from "./mutations";

type Named = Titled & { id: string };

/** Moves, and gives the way back. */
async function move({ id, role }: Named, from: string | undefined, to: Named) {
  const was = await placeOf(id);
  if (role === "CATEGORY") {
    await send(MoveCategoryDocument, { id, to: to.id });
    return () => send(MoveCategoryDocument, { id, to: was.categories[0] ?? was.glossary });
  }
  const file = (glossary: string, categories: string[]) =>
    send(UpdateTermDocument, { id, glossary, details: { categories } });
  const category = to.role === "CATEGORY" ? to.id : undefined;
  await file((await placeOf(to.id)).glossary, refiled(was.categories, from, category));
  return () => file(was.glossary, was.categories);
}

/** Moves a term or a category into a category, or to the top of a glossary. */
export function useMove(options?: { inline?: boolean }) {
  const { t } = useTranslation();
  const { run, ...state } = useChange(options);
  return {
    ...state,
    move: (entry: Named, from: string | undefined, to: Named) =>
      run<() => Promise<unknown>>(() => move(entry, from, to), {
        done: t("glossary.moved", { name: titleOf(entry), place: titleOf(to) }),
        undo: (moveBack) => moveBack(),
      }),
  };
}
