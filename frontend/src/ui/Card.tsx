import type { ReactNode } from "react";
import classes from "./Card.module.css";

type Props = { header?: ReactNode; className?: string; children: ReactNode };

export function Card({ header, className = "", children }: Props) {
  return (
    <div className={`${classes.card} ${className}`}>
      {header && <div className={classes.header}>{header}</div>}
      {children}
    </div>
  );
}

export function CardFooter({ sticky, children }: { sticky?: boolean; children: ReactNode }) {
  return (
    <div className={classes.footer} data-sticky={sticky}>
      {children}
    </div>
  );
}
