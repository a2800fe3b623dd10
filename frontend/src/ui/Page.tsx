import { Button } from "@mantine/core";
import { useLocation } from "@tanstack/react-router";
import { ChevronDown, ChevronUp, ListTree } from "lucide-react";
import { type ReactNode, useState } from "react";
import classes from "./Page.module.css";

/** A page's content, in a column with the usual margins. */
export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <div className={classes.page} data-narrow={narrow || undefined}>
      {children}
    </div>
  );
}

type HeadingProps = { title: string; note?: ReactNode; children?: ReactNode };

/** The page's title, with its actions as children. */
export function PageHeading({ title, note, children }: HeadingProps) {
  return (
    <div className={classes.heading}>
      <div>
        <h1>{title}</h1>
        {note && <p>{note}</p>}
      </div>
      {children && <div className={classes.actions}>{children}</div>}
    </div>
  );
}

type SidebarProps = { label: string; sidebar: ReactNode; children: ReactNode };

/** A tree or list that stays beside the page. On a phone it folds away above it. */
export function WithSidebar({ label, sidebar, children }: SidebarProps) {
  const pathname = useLocation({ select: (location) => location.pathname });
  const [unfoldedAt, setUnfoldedAt] = useState<string>();
  const unfolded = unfoldedAt === pathname;
  return (
    <div className={classes.split}>
      <Button
        className={classes.fold}
        variant="default"
        justify="space-between"
        leftSection={<ListTree />}
        rightSection={unfolded ? <ChevronUp /> : <ChevronDown />}
        aria-expanded={unfolded}
        onClick={() => setUnfoldedAt(unfolded ? undefined : pathname)}
      >
        {label}
      </Button>
      <section className={classes.sidebar} aria-label={label} data-unfolded={unfolded || undefined}>
        {sidebar}
      </section>
      <div className={classes.beside}>{children}</div>
    </div>
  );
}
