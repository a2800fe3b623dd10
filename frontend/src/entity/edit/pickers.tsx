import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { PopoverButton } from "../../ui/PopoverButton";
import { EntityPicker, type EntityScope, type PickedEntity } from "../EntityPicker";
import type { Targets } from "./targets";
import { useEdits } from "./useEdits";

type Trigger = ComponentProps<typeof PopoverButton>["button"];

type PickerPopoverProps = EntityScope & {
  label: string;
  button: Trigger;
  footer?: (close: () => void) => ReactNode;
  onPick: (entity: PickedEntity) => void;
};

export function PickerPopover({ button, footer, onPick, ...picker }: PickerPopoverProps) {
  return (
    <PopoverButton button={button}>
      {(close) => (
        <>
          <EntityPicker
            {...picker}
            placeholder={picker.label}
            inline
            hideLabel
            autoFocus
            onPick={(entity) => {
              close();
              onPick(entity);
            }}
          />
          {footer?.(close)}
        </>
      )}
    </PopoverButton>
  );
}

type Props = {
  targets: Targets;
  /** The button that opens it. */
  button: Trigger;
  /** Takes the choice off the targets, rather than putting it on. */
  removes?: boolean;
  exclude?: string[];
};

export function TermPicker({ targets, removes, ...props }: Props) {
  const { t } = useTranslation();
  const { addTerm, removeTerm } = useEdits(targets);
  const onPick = removes ? removeTerm : addTerm;
  return <PickerPopover {...props} label={t("edits.findTerm")} roles={["TERM"]} onPick={onPick} />;
}

export function OwnerPicker({ targets, removes, ...props }: Props) {
  const { t } = useTranslation();
  const { addOwner, removeOwner } = useEdits(targets);
  return (
    <PickerPopover
      {...props}
      label={t("edits.findOwner")}
      roles={["PERSON", "TEAM"]}
      onPick={removes ? removeOwner : addOwner}
    />
  );
}
