import { BadgeCheck } from "lucide-react";
import { useTranslation } from "react-i18next";

export function Certified() {
  const { t } = useTranslation();
  return <BadgeCheck size={13} role="img" aria-label={t("lifecycle.CERTIFIED")} data-certified />;
}
