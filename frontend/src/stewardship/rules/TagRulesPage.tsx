import { Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { useAbilities } from "../../session/useAbilities";
import { EmptyState, ErrorState, Loading } from "../../ui/States";
import { usePageTitle } from "../../ui/usePageTitle";
import { TagRulesDocument } from "./documents";
import { RulesForm } from "./RulesForm";

export function TagRulesPage() {
  const { t } = useTranslation("stewardship");
  const { canManageTypes } = useAbilities();
  const [{ data, error }, retry] = useQuery({ query: TagRulesDocument });
  usePageTitle(t("rules.title"));
  if (!canManageTypes) {
    return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("rules.forbidden")} />;
  }
  if (data) return <RulesForm stored={data.tagRules} />;
  return error ? <ErrorState error={error} onRetry={() => retry()} /> : <Loading />;
}
