import { Button, Group, Modal, Stack } from "@mantine/core";
import type { FormEvent, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useIsConfirming } from "./confirm";
import classes from "./FormDialog.module.css";
import { InlineError } from "./States";
import { useFocusReturn } from "./useFocusReturn";

type Props = {
  title: string;
  /** The label of the button that submits: "Save" unless given. */
  action?: string;
  /** Submitting destroys something. */
  danger?: boolean;
  size?: number;
  busy?: boolean;
  disabled?: boolean;
  problem?: string;
  /** Another action, at the far side from the main one. */
  aside?: ReactNode;
  /** What saving would do, which stays in sight above the buttons. */
  summary?: ReactNode;
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
};

/** A form in a dialog that is open while it is mounted. A stray click does not throw it away. */
export function FormDialog(props: Props) {
  const { t } = useTranslation();
  const isConfirming = useIsConfirming();
  useFocusReturn();

  function submit(event: FormEvent) {
    event.preventDefault();
    // React carries events through portals, to a form that this dialog was opened from.
    event.stopPropagation();
    if (!props.busy && !props.disabled) props.onSubmit();
  }

  return (
    <Modal
      opened
      title={props.title}
      size={props.size ?? 480}
      closeOnClickOutside={false}
      closeOnEscape={!isConfirming}
      trapFocus={!isConfirming}
      onClose={props.onClose}
    >
      <form className={classes.form} onSubmit={submit}>
        <Stack gap="md">
          {props.children}
          <Stack gap="md" className={classes.footer}>
            {props.summary}
            {props.problem && <InlineError>{props.problem}</InlineError>}
            <Group gap="sm">
              {props.aside}
              <Button variant="default" ml="auto" onClick={props.onClose}>
                {t("actions.cancel")}
              </Button>
              <Button
                type="submit"
                color={props.danger ? "var(--danger)" : undefined}
                loading={props.busy}
                disabled={props.disabled}
              >
                {props.action ?? t("actions.save")}
              </Button>
            </Group>
          </Stack>
        </Stack>
      </form>
    </Modal>
  );
}
