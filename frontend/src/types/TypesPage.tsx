import { useNavigate, useSearch } from "@tanstack/react-router";
import { Shapes } from "lucide-react";
import { useTranslation } from "react-i18next";
import { CountTable } from "../browse/CountTable";
import { useLanguage } from "../i18n/useLanguage";
import { useAbilities } from "../session/useAbilities";
import { Card } from "../ui/Card";
import { Count } from "../ui/Count";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { typeItem } from "./categories";
import { DefineMenu } from "./DefineMenu";
import { blankDraft } from "./define/draft";
import { TypeForm } from "./define/TypeForm";
import { typeDescription } from "./descriptions";
import { type TypeSummary, useTypes } from "./useTypes";

export function TypesPage() {
  const { t } = useTranslation();
  const { define } = useSearch({ from: "/shell/types/" });
  const navigate = useNavigate();
  const { canManageTypes } = useAbilities();
  const { types, error, retry } = useTypes();
  usePageTitle(t("types.title"));

  if (define && canManageTypes) {
    const start = blankDraft(define, define === "ENTITY" ? "DataSet" : undefined);
    return <TypeForm key={define} start={start} onCancel={() => navigate({ to: "/types" })} />;
  }
  if (!types) return error ? <ErrorState error={error} onRetry={retry} /> : <Loading />;

  const listed = types
    .filter(({ category }) => category !== "CLASSIFICATION")
    .sort((one, other) => (other.entityCount ?? 0) - (one.entityCount ?? 0));
  const own = listed.filter(({ isBuiltIn }) => !isBuiltIn);
  // A count includes subtypes, so the types that others build on would crowd out all the rest.
  const parents = new Set(
    types.flatMap((it) => (it.entityCount ? it.superTypes : [])).map((it) => it.name),
  );
  const used = listed.filter((it) => it.isBuiltIn && it.entityCount && !parents.has(it.name));
  return (
    <Page>
      <PageHeading title={t("types.title")} note={t("types.about")}>
        <DefineMenu />
      </PageHeading>
      {own.length > 0 && <Group title={t("types.own")} types={own} />}
      {used.length > 0 && <Group title={t("types.builtInUsed")} types={used} />}
      {own.length === 0 && (
        <Card>
          <EmptyState icon={Shapes} title={t("types.noneOwn")} text={t("types.noneOwnHint")} />
        </Card>
      )}
    </Page>
  );
}

function Group({ title, types }: { title: string; types: TypeSummary[] }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const header = (
    <>
      <h2>{title}</h2> <Count value={types.length} />
    </>
  );
  const rows = types.map((type) => ({
    item: { ...typeItem(type), description: typeDescription(type, language) },
  }));
  return (
    <Card header={header}>
      <CountTable label={title} counted={t("types.inUse")} rows={rows} />
    </Card>
  );
}
