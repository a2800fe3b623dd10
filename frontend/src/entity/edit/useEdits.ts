import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import type { ClassificationInput, EditOutcomeFragment } from "../../gql/graphql";
import { type Titled, titleOf } from "../labels";
import * as documents from "./mutations";
import { changedTargets, type Targets } from "./targets";
import { useChange } from "./useChange";

type Write = (targets: Targets, dryRun?: boolean) => Promise<{ outcome: EditOutcomeFragment }>;
type Named = Titled & { id: string };
type Kind = "addTag" | "editTag" | "removeTag" | `${"add" | "remove"}${"Term" | "Owner" | "Label"}`;

type Edit = { kind: Kind; name: string; write: Write; undo?: Write; otherEnd?: string };

const classify =
  (tag: ClassificationInput): Write =>
  (on, dryRun) =>
    send(documents.ClassifyDocument, { ...on, tag, dryRun });

const unclassify =
  (name: string): Write =>
  (on, dryRun) =>
    send(documents.UnclassifyDocument, { ...on, name, dryRun });

const link =
  (document: typeof documents.AssignTermDocument, id: string): Write =>
  (on, dryRun) =>
    send(document, { ...on, id, dryRun });

const labelling =
  (document: typeof documents.AddLabelDocument, label: string): Write =>
  (on, dryRun) =>
    send(document, { ...on, label, dryRun });

/**
 * Puts tags, terms, owners and labels on one entity or many, and takes them off. Each asks first
 * if it reaches beyond what was chosen, offers Undo, and says whether it was done.
 */
export function useEdits(targets: Targets, options?: { inline?: boolean }) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange(options);

  async function apply({ kind, name, write, undo, otherEnd }: Edit) {
    const changedBy = ({ outcome }: Awaited<ReturnType<Write>>) =>
      changedTargets(targets, outcome.effect?.all, otherEnd);
    const result = await run((dryRun) => write(targets, dryRun), {
      done: t(`edits.${kind}.done`, { name }),
      canUndo: (written) => changedBy(written) !== undefined,
      undo: undo && ((written) => undo(changedBy(written) ?? { entities: [] })),
      confirm: {
        title: t(`edits.${kind}.ask`, { name }),
        action: t(`edits.${kind}.action`),
        effect: ({ outcome }) => outcome.effect,
        above: targets.entities && targets.entities.length + (otherEnd ? 1 : 0),
      },
    });
    return result !== undefined;
  }

  function applyLink(kind: Kind, other: Named, write: Write, undo: Write) {
    return apply({ kind, name: titleOf(other), otherEnd: other.id, write, undo });
  }
  const assign = (term: Named) => link(documents.AssignTermDocument, term.id);
  const unassign = (term: Named) => link(documents.UnassignTermDocument, term.id);
  const own = (owner: Named) => link(documents.AddOwnerDocument, owner.id);
  const disown = (owner: Named) => link(documents.RemoveOwnerDocument, owner.id);
  const label = (name: string) => labelling(documents.AddLabelDocument, name);
  const unlabel = (name: string) => labelling(documents.RemoveLabelDocument, name);

  return {
    busy,
    problem,
    /** `mayOverwrite`: some target may have this tag with other settings, which Undo would lose. */
    addTag: (tag: ClassificationInput, mayOverwrite: boolean) =>
      apply({
        kind: "addTag",
        name: tag.type,
        write: classify(tag),
        undo: mayOverwrite ? undefined : unclassify(tag.type),
      }),
    editTag: (tag: ClassificationInput, was: ClassificationInput) =>
      apply({ kind: "editTag", name: tag.type, write: classify(tag), undo: classify(was) }),
    /** `was` holds the tag's settings, for Undo. */
    removeTag: (name: string, was: ClassificationInput) =>
      apply({ kind: "removeTag", name, write: unclassify(name), undo: classify(was) }),
    addTerm: (term: Named) => applyLink("addTerm", term, assign(term), unassign(term)),
    removeTerm: (term: Named) => applyLink("removeTerm", term, unassign(term), assign(term)),
    addOwner: (owner: Named) => applyLink("addOwner", owner, own(owner), disown(owner)),
    removeOwner: (owner: Named) => applyLink("removeOwner", owner, disown(owner), own(owner)),
    addLabel: (name: string) =>
      apply({ kind: "addLabel", name, write: label(name), undo: unlabel(name) }),
    removeLabel: (name: string) =>
      apply({ kind: "removeLabel", name, write: unlabel(name), undo: label(name) }),
  };
}
