import { ChevronRight } from "lucide-react";
import { Children, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import classes from "./Breadcrumb.module.css";

/** Its children are links, outermost first. */
export function Breadcrumb({ className, children }: { className?: string; children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <nav className={className} aria-label={t("asset.breadcrumb")}>
      <ol className={classes.trail}>
        {Children.map(children, (link, position) => (
          <li>
            {position > 0 && <ChevronRight size={14} />}
            {link}
          </li>
        ))}
      </ol>
    </nav>
  );
}
