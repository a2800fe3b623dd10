import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../../session/useAbilities";
import { EmptyState } from "../../ui/States";

/** Says so before a viewer fills in a form that the server would refuse. */
export function OnlyEditors({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  if (useAbilities().canEdit) return children;
  return (
    <EmptyState
      icon={Lock}
      title={t("errors.FORBIDDEN")}
      text={t("types.entity.askAdministrator")}
      isPage
    />
  );
}
