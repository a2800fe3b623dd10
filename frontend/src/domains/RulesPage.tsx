import { Button } from "@mantine/core";
import { Plus, Regex } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { useOrganisation } from "./groups";
import { RuleTable } from "./RuleTable";
import { useForms } from "./useForms";

export function RulesPage() {
  const { t } = useTranslation();
  const { canEdit } = useAbilities();
  const { open } = useForms();
  const { organisation, error, retry } = useOrganisation();
  usePageTitle(t("domains.rules.title"));
  if (!organisation) return error ? <ErrorState error={error} onRetry={retry} /> : <Loading />;
  return (
    <Page>
      <PageHeading title={t("domains.rules.title")} note={t("domains.rules.about")}>
        {canEdit && (
          <Button leftSection={<Plus />} onClick={() => open({ rule: "new" })}>
            {t("domains.rules.new")}
          </Button>
        )}
      </PageHeading>
      <Card>
        {organisation.rules.length > 0 ? (
          <RuleTable rules={organisation.rules} />
        ) : (
          <EmptyState
            icon={Regex}
            title={t("domains.rules.none")}
            text={t("domains.rules.noneHint")}
          />
        )}
      </Card>
    </Page>
  );
}
