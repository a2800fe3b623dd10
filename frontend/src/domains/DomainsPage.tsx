import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Plus, Regex } from "lucide-react";
import { useTranslation } from "react-i18next";
import { CountTable } from "../browse/CountTable";
import { inTreeOrder, outlineOf } from "../browse/outline";
import { roleIcon } from "../entity/roles";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { type Group, groupItem, useOrganisation } from "./groups";
import { useForms } from "./useForms";

export function DomainsPage() {
  const { t } = useTranslation();
  const { organisation, error, retry } = useOrganisation();
  usePageTitle(t("domains.heading"));
  if (!organisation) return error ? <ErrorState error={error} onRetry={retry} /> : <Loading />;
  return (
    <Page>
      <PageHeading title={t("domains.heading")} note={t("domains.about")}>
        <Button
          variant="default"
          component={Link}
          to="/domains/rules"
          leftSection={<Regex />}
          rightSection={<Count value={organisation.rules.length} />}
        >
          {t("domains.rules.title")}
        </Button>
      </PageHeading>
      <Groups kind="domain" groups={organisation.domains} />
      <Groups kind="layer" groups={organisation.layers} />
    </Page>
  );
}

function Groups({ kind, groups }: { kind: "domain" | "layer"; groups: Group[] }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const { canEdit } = useAbilities();
  const { open } = useForms();
  const title = t(`domains.${kind}s`);
  const header = (
    <>
      <h2>{title}</h2> <Count value={groups.length} />
      {canEdit && (
        <Button
          variant="default"
          ml="auto"
          leftSection={<Plus />}
          onClick={() => open({ form: kind })}
        >
          {t(`domains.new.${kind}`)}
        </Button>
      )}
    </>
  );
  const rows = inTreeOrder(outlineOf(groups.map((group) => groupItem(group, language))));
  return (
    <Card header={header}>
      {rows.length > 0 ? (
        <CountTable label={title} counted={t("browse.assets")} rows={rows} />
      ) : (
        <EmptyState
          icon={roleIcon(kind === "domain" ? "DOMAIN" : "LAYER")}
          title={t(`domains.none.${kind}`)}
          text={t(`domains.noneHint.${kind}`)}
        />
      )}
    </Card>
  );
}
