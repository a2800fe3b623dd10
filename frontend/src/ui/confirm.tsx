import { Button, Group, Modal, Stack } from "@mantine/core";
import { type ReactNode, useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";

export type Question = {
  title: string;
  text?: string;
  details?: ReactNode;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
};

type Open = Question & { answer: (yes: boolean) => void };

let open: Open | undefined;
const listeners = new Set<() => void>();

function show(question: Open | undefined) {
  open = question;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Asks before something that spreads or destroys. */
export function confirm(question: Question): Promise<boolean> {
  open?.answer(false);
  const asker = document.activeElement;
  return new Promise((resolve) =>
    show({
      ...question,
      answer(yes) {
        show(undefined);
        if (asker instanceof HTMLElement) setTimeout(() => asker.focus());
        resolve(yes);
      },
    }),
  );
}

export const useIsConfirming = () => useSyncExternalStore(subscribe, () => open !== undefined);

export function Confirmations() {
  const { t } = useTranslation();
  const question = useSyncExternalStore(subscribe, () => open);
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
