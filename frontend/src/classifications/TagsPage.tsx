import { Button } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Plus, Tags } from "lucide-react";
import { useTranslation } from "react-i18next";
import { CountTable } from "../browse/CountTable";
import { inTreeOrder, outlineOf } from "../browse/outline";
import { useAbilities } from "../session/useAbilities";
import { blankDraft } from "../types/define/draft";
import { TypeForm } from "../types/define/TypeForm";
import { Card } from "../ui/Card";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { useTagItems } from "./useTagItems";

export function TagsPage() {
  const { t } = useTranslation();
  const { form } = useSearch({ from: "/shell/classifications/" });
  const navigate = useNavigate({ from: "/classifications/" });
  const { canManageTypes } = useAbilities();
  const { items: tags, error, retry } = useTagItems();
  const title = t("classifications.title");
  usePageTitle(title);

  if (form && canManageTypes) {
    return (
      <TypeForm start={blankDraft("CLASSIFICATION")} onCancel={() => navigate({ search: {} })} />
    );
  }
  if (!tags) return error ? <ErrorState error={error} onRetry={retry} /> : <Loading />;
  return (
    <Page>
      <PageHeading title={title} note={t("classifications.about")}>
        {canManageTypes && (
          <Button leftSection={<Plus />} onClick={() => navigate({ search: { form: "new" } })}>
            {t("types.categories.CLASSIFICATION.new")}
          </Button>
        )}
      </PageHeading>
      <Card>
        {tags.length > 0 ? (
          <CountTable
            label={title}
            counted={t("classifications.counted")}
            rows={inTreeOrder(outlineOf(tags))}
            isTag
          />
        ) : (
          <EmptyState
            icon={Tags}
            title={t("classifications.none")}
            text={t("classifications.noneHint")}
          />
        )}
      </Card>
    </Page>
  );
}
