import { Button } from "@mantine/core";
import { Link, Outlet, useParams } from "@tanstack/react-router";
import { MapPinOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { usePageTitle } from "../app/usePageTitle";
import { useLanguage } from "../i18n/useLanguage";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { AssetHeader } from "./AssetHeader";
import { AssetContext, AssetDocument } from "./assetQuery";

export function AssetPage() {
  const { t } = useTranslation();
  const { id } = useParams({ from: "/shell/asset/$id" });
  const language = useLanguage();
  const [{ data, error }, refetch] = useQuery({
    query: AssetDocument,
    variables: { id, language },
  });
  const asset = data?.entity;
  usePageTitle(asset?.name);

  if (asset) {
    return (
      <AssetContext value={asset}>
        <AssetHeader />
        <Outlet />
      </AssetContext>
    );
  }
  if (error) {
    return <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />;
  }
  if (!data) return <Loading />;
  return (
    <EmptyState icon={MapPinOff} title={t("asset.missing")} text={t("asset.missingHint")} isPage>
      <Button component={Link} to="/search">
        {t("notFound.action")}
      </Button>
    </EmptyState>
  );
}
