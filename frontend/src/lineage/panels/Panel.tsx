import { ActionIcon } from "@mantine/core";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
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
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // On a phone the panel lies under the graph.
    heading.current?.scrollIntoView({ block: "nearest" });
    // The button that led here may have gone with the panel before.
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <section className={classes.panel} aria-label={t("lineage.details")}>
      <div className={classes.title}>
        <h2 ref={heading} tabIndex={-1} title={title}>
          {title}
        </h2>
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
