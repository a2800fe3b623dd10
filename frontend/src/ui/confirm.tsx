import { Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { createStore } from "./createStore";

export type Question = {
  title: string;
  text?: string;
  details?: ReactNode;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
};

type Open = Question & { answer: (yes: boolean) => void };

const open = createStore<Open | undefined>(undefined);

/** Asks before something that spreads or destroys. */
export function confirm(question: Question): Promise<boolean> {
  open.get()?.answer(false);
  const asker = document.activeElement;
  return new Promise((resolve) =>
    open.set({
      ...question,
      answer(yes) {
        open.set(undefined);
        if (asker instanceof HTMLElement) setTimeout(() => asker.focus());
        resolve(yes);
      },
    }),
  );
}

export const useIsConfirming = () => open.useValue() !== undefined;

export function Confirmations() {
  const { t } = useTranslation();
  const question = open.useValue();
  if (!question) return null;
  const { title, text, details, action, danger, answer } = question;
  return (
    <Modal opened title={title} zIndex={350} onClose={() => answer(false)}>
      <Stack gap="md">
        {text && <p>{text}</p>}
        {details}
        <Group justify="end" gap="sm">
          <Button
            variant="default"
            data-autofocus={danger || undefined}
            onClick={() => answer(false)}
          >
            {t("actions.cancel")}
          </Button>
          <Button
            color={danger ? "var(--danger)" : undefined}
            data-autofocus={!danger || undefined}
            onClick={() => answer(true)}
          >
            {action}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
