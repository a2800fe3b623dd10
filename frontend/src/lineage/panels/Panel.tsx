import { ActionIcon } from "@mantine/core";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useInteraction } from "../interaction";
import classes from "./panels.module.css";

type Props = {
  title: string;
  note?: string;
  /** Unless given, closing lets go of the selection. */
  onClose?: () => void;
  children: ReactNode;
};

export function Panel({ title, note, onClose, children }: Props) {
  const { t } = useTranslation();
  const { select } = useInteraction();
  return (
    <section className={classes.panel} aria-label={t("lineage.details")}>
      <div className={classes.title}>
        <h2 title={title}>{title}</h2>
        <ActionIcon
          size={24}
          aria-label={t("lineage.close")}
          onClick={onClose ?? (() => select(undefined))}
        >
          <X />
        </ActionIcon>
      </div>
      {note && <p className={classes.kind}>{note}</p>}
      {children}
    </section>
  );
}

export function Section({ title, children }: { title?: ReactNode; children: ReactNode }) {
  return (
    <div className={classes.section}>
      {title && <h3>{title}</h3>}
      {children}
    </div>
  );
}
