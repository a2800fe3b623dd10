import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import classes from "./entity.module.css";

/** Words in the place of something that the viewer may not see. */
export function Locked({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <span className={classes.locked} title={title}>
      <Lock size={12} />
      {children}
    </span>
  );
}

export function Masked() {
  const { t } = useTranslation();
  return <Locked title={t("entity.maskedHint")}>{t("entity.masked")}</Locked>;
}
