import "@mantine/notifications/styles.layer.css";
import { Button } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { Notifications, notifications } from "@mantine/notifications";
import i18next from "i18next";
import { Check, CircleAlert } from "lucide-react";
import classes from "./toast.module.css";

const READING_MS = 4000;
const DECIDING_MS = 10_000;

const look = () => ({
  classNames: { root: classes.toast, icon: classes.icon, description: classes.text },
  closeButtonProps: { "aria-label": i18next.t("actions.close") },
});

/** Says that something was done, perhaps with a way to take it back. */
export function toast(text: string, action?: { label: string; run: () => void }) {
  const id = randomId();
  function act() {
    notifications.hide(id);
    action?.run();
  }
  notifications.show({
    ...look(),
    id,
    role: "status",
    icon: <Check />,
    autoClose: action ? DECIDING_MS : READING_MS,
    message: (
      <span className={classes.message}>
        {text}
        {action && (
          <Button variant="light" onClick={act}>
            {action.label}
          </Button>
        )}
      </span>
    ),
  });
}

export function toastError(title: string, message: string) {
  notifications.show({
    ...look(),
    title,
    message,
    color: "var(--danger)",
    icon: <CircleAlert />,
    autoClose: DECIDING_MS,
  });
}

export function Toasts() {
  return <Notifications position="bottom-center" limit={4} transitionDuration={150} />;
}
