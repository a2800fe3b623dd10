import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { allows, type Guarded } from "../../entity/viewpoint";
import { useAbilities } from "../../session/useAbilities";
import { EmptyState } from "../../ui/States";

/** Says so before a viewer fills in a form that the server would refuse. */
export function OnlyEditors({ of, children }: { of?: Guarded; children: ReactNode }) {
  const { t } = useTranslation();
  const { canEdit } = useAbilities();
  if (of ? allows(of, "EDIT") : canEdit) return children;
  return (
    <EmptyState
      icon={Lock}
      title={t("errors.FORBIDDEN")}
      text={t("types.entity.askAdministrator")}
      isPage
    />
  );
}
