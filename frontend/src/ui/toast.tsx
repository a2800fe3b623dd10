import { Button, Notification, Portal } from "@mantine/core";
import { Check, CircleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { createStore } from "./createStore";
import classes from "./toast.module.css";

const READING_MS = 4000;
const DECIDING_MS = 10_000;
/** The others wait their turn. */
const MOST_SHOWN = 4;

type Action = { label: string; run: () => void };
type Message = { text: string; action?: Action; failure?: string };

const queue = createStore<(Message & { id: number })[]>([]);
let lastId = 0;

const show = (message: Message) => queue.set([...queue.get(), { ...message, id: ++lastId }]);
const hide = (id: number) => queue.set(queue.get().filter((it) => it.id !== id));

/** Says that something was done, perhaps with a way to take it back. */
export const toast = (text: string, action?: Action) => show({ text, action });

export const toastError = (failure: string, text: string) => show({ failure, text });

export function Toasts() {
  const shown = queue.useValue().slice(0, MOST_SHOWN);
  return (
    <Portal>
      <div className={classes.stack}>
        {shown.map((message) => (
          <Toast key={message.id} {...message} />
        ))}
      </div>
    </Portal>
  );
}

function Toast({ id, text, action, failure }: Message & { id: number }) {
  const { t } = useTranslation();
  const [isPointedAt, setIsPointedAt] = useState(false);
  const [hasFocus, setHasFocus] = useState(false);
  const isHeld = isPointedAt || hasFocus;
  const lifeMs = action || failure ? DECIDING_MS : READING_MS;

  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(() => hide(id), lifeMs);
    return () => clearTimeout(timer);
  }, [id, isHeld, lifeMs]);

  function act() {
    hide(id);
    action?.run();
  }

  return (
    <Notification
      classNames={{ root: classes.toast, icon: classes.icon, description: classes.text }}
      role={failure ? "alert" : "status"}
      title={failure}
      color={failure && "var(--danger)"}
      icon={failure ? <CircleAlert /> : <Check />}
      closeButtonProps={{ "aria-label": t("actions.close") }}
      onClose={() => hide(id)}
      onMouseEnter={() => setIsPointedAt(true)}
      onMouseLeave={() => setIsPointedAt(false)}
      onFocus={() => setHasFocus(true)}
      onBlur={() => setHasFocus(false)}
    >
      <span className={classes.message}>
        {text}
        {action && (
          <Button variant="light" onClick={act}>
            {action.label}
          </Button>
        )}
      </span>
    </Notification>
  );
}
