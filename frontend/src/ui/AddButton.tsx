import { type LucideIcon, Plus } from "lucide-react";
import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import classes from "./AddButton.module.css";

type Props = Omit<ComponentProps<"button">, "children"> & {
  /** What it does, in full. */
  label: string;
  /** What is written on it: "Add" unless given, and nothing if empty. */
  text?: string;
  icon?: LucideIcon;
};

/** A small button that sits in a line of values. */
export function AddButton({ label, text, icon: Icon = Plus, ...props }: Props) {
  const { t } = useTranslation();
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      data-quiet={text === "" || undefined}
      {...props}
      className={classes.add}
    >
      <Icon size={14} />
      {text ?? t("actions.add")}
    </button>
  );
}
