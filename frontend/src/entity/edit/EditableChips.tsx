import { BookPlus, TagPlus, X } from "lucide-react";
import { type PropsWithChildren, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Action, EntityChipsFragment } from "../../gql/graphql";
import { AddButton } from "../../ui/AddButton";
import { TermChips } from "../Chips";
import classes from "../entity.module.css";
import { titleOf } from "../labels";
import { TagChips } from "../TagChips";
import { useEditable } from "../viewpoint";
import { LazyTagDialog } from "./LazyTagDialog";
import { TermPicker } from "./pickers";
import { targetsOf } from "./targets";
import { useEdits } from "./useEdits";

type Props<Field extends keyof EntityChipsFragment> = {
  entity: { id: string; name: string } & Pick<EntityChipsFragment, Field>;
  /** In a table's row, where the button has no words and nothing stands for "none". */
  compact?: boolean;
};

type RemovableProps = { name: string; needs?: Action; onRemove: () => void; children: ReactNode };

/** A value with a cross that takes it off, for those who may. */
export function Removable(props: RemovableProps) {
  const { t } = useTranslation();
  if (!useEditable(props.needs)) return props.children;
  return (
    <span className={classes.removable} data-reveals>
      {props.children}
      <AddButton
        icon={X}
        text=""
        label={t("actions.removeNamed", { name: props.name })}
        onClick={props.onRemove}
      />
    </span>
  );
}

export function EditableTerms({ entity, compact }: Props<"terms">) {
  const { t } = useTranslation();
  const editable = useEditable("TAG");
  const { id, name, terms } = entity;
  const { removeTerm } = useEdits(targetsOf(id));
  return (
    <>
      {terms
        .map((term) => ({ ...term, role: "TERM" as const }))
        .map((term) => (
          <Removable
            key={term.id}
            name={titleOf(term)}
            needs="TAG"
            onRemove={() => removeTerm(term)}
          >
            <TermChips terms={[term]} />
          </Removable>
        ))}
      {editable && (
        <TermPicker
          targets={targetsOf(id)}
          exclude={terms.map((term) => term.id)}
          button={
            <AddButton
              label={t("edits.addTermTo", { name })}
              icon={compact ? BookPlus : undefined}
              text={compact ? "" : undefined}
            />
          }
        />
      )}
    </>
  );
}

/** Its children come between the tags and the button that adds one. */
export function EditableTags({
  entity,
  compact,
  children,
}: PropsWithChildren<Props<"classifications">>) {
  const { t } = useTranslation();
  const editable = useEditable("TAG");
  const [isAdding, setIsAdding] = useState(false);
  const { id, name, classifications } = entity;
  return (
    <>
      <TagChips tags={classifications} holderId={id} />
      {children}
      {editable && (
        <AddButton
          label={t("edits.addTagTo", { name })}
          icon={compact ? TagPlus : undefined}
          text={compact ? "" : undefined}
          onClick={() => setIsAdding(true)}
        />
      )}
      {isAdding && (
        <LazyTagDialog
          targets={targetsOf(id)}
          held={classifications.filter(({ direct }) => direct).map(({ typeName }) => typeName)}
          onClose={() => setIsAdding(false)}
        />
      )}
    </>
  );
}
