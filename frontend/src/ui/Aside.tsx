import type { ReactNode } from "react";
import classes from "./Aside.module.css";

type Props = { title: string; link?: ReactNode; children: ReactNode };

/** A titled part of the column beside a page's content. */
export function AsideSection({ title, link, children }: Props) {
  return (
    <div className={classes.section}>
      <div className={classes.heading}>
        <h2>{title}</h2>
        {link}
      </div>
      {children}
    </div>
  );
}
