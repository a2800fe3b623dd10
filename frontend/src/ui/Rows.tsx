import { ActionIcon } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./Rows.module.css";

/** A list of named things, each with a few lines about it and its own buttons. */
export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className={classes.rows} aria-label={label}>
      {children}
    </ul>
  );
}

type RowProps = {
  name: ReactNode;
  badges?: ReactNode;
  text?: string | null;
  /** Small facts, which share a line. Those that are not text are left out. */
  notes?: (string | false | null | undefined)[];
  /** Its buttons. */
  children?: ReactNode;
};

export function Row({ name, badges, text, notes = [], children }: RowProps) {
  const note = notes.filter(Boolean).join(" · ");
  return (
    <li>
      <div className={classes.about}>
        <p className={classes.title}>
          <strong>{name}</strong> {badges}
        </p>
        {text && <p>{text}</p>}
        {note && <p className={classes.note}>{note}</p>}
      </div>
      <div className={classes.actions}>{children}</div>
    </li>
  );
}

type ActionProps = { icon: LucideIcon; label: string; onClick: () => void };

export function RowAction({ icon: Icon, label, onClick }: ActionProps) {
  return (
    <ActionIcon aria-label={label} title={label} onClick={onClick}>
      <Icon />
    </ActionIcon>
  );
}
