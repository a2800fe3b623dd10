import type { ReactNode } from "react";
import classes from "./Card.module.css";

export function Card({ header, children }: { header?: ReactNode; children: ReactNode }) {
  return (
    <div className={classes.card}>
      {header && <div className={classes.header}>{header}</div>}
      {children}
    </div>
  );
}

export function CardFooter({ children }: { children: ReactNode }) {
  return <div className={classes.footer}>{children}</div>;
}
