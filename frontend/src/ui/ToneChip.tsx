import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./ToneChip.module.css";

export type ChipLook = { icon?: LucideIcon; tone?: "good" | "warning" | "bad" };

/** A state or a trait in a word or two. */
export function ToneChip({ icon: Icon, tone, children }: ChipLook & { children: ReactNode }) {
  return (
    <span className={classes.chip} data-tone={tone}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}
