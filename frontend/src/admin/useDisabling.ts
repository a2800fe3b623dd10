import { useTranslation } from "react-i18next";
import { useChange } from "../entity/edit/useChange";

/** Gives the way to disable a user or an account, after asking, or to enable it again. */
export function useDisabling(
  { name, disabled }: { name: string; disabled: boolean },
  consequence: string,
  write: (change: { disabled: boolean }) => Promise<unknown>,
) {
  const { t } = useTranslation("admin");
  const { run } = useChange();
  const question = {
    title: t("askToDisable", { name }),
    text: consequence,
    action: t("disable"),
    danger: true,
  };
  return () =>
    run(() => write({ disabled: !disabled }), {
      done: t(disabled ? "wasEnabled" : "wasDisabled", { name }),
      confirm: disabled ? undefined : question,
    });
}
