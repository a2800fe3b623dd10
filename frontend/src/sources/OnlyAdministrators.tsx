import { Outlet } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { EmptyState } from "../ui/States";

export function OnlyAdministrators() {
  const { t } = useTranslation("sources");
  if (useAbilities().canAdminister) return <Outlet />;
  return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("forbidden")} isPage />;
}
