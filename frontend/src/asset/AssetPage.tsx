import { Button } from "@mantine/core";
import { Link, Navigate, Outlet, useLocation, useParams, useSearch } from "@tanstack/react-router";
import { History, MapPinOff } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { isMangledId } from "../entity/isMangledId";
import { isVocabulary } from "../entity/roles";
import { useViewRecord } from "../entity/useViewRecord";
import { Viewpoint } from "../entity/viewpoint";
import { useFormat } from "../i18n/useFormat";
import { useLanguage } from "../i18n/useLanguage";
import { useServedTable } from "../metastore/useServedTable";
import { EmptyState, ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { AssetHeader } from "./AssetHeader";
import { AssetContext, AssetDocument } from "./assetQuery";
import { Banners } from "./Banners";

const GROUP_TYPES = ["generic_domain", "generic_layer"];

export function AssetPage() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id } = useParams({ from: "/shell/asset/$id" });
  const asOf = useSearch({ from: "/shell/asset/$id", select: (search) => search.asOf });
  const isBare = useLocation({ select: (it) => it.href === `/asset/${id}` });
  const [{ data, error, operation }, refetch] = useQuery({
    query: AssetDocument,
    variables: { id, asOf, language: useLanguage() },
  });
  const entity = data?.entity;
  const { served, isPending } = useServedTable(id, entity?.typeName, asOf);
  const asset = useMemo(() => entity && { ...entity, served }, [entity, served]);
  const wantsPartitions = useLocation({ select: (it) => it.search.tab === "partitions" });
  usePageTitle(asset?.name);
  // The id of a merged duplicate finds its original.
  const isMerged = !!asset && asset.id !== id;
  useViewRecord(asset && !isMerged && !isVocabulary(asset.role) ? id : undefined);
  const isDeleted = asset?.status === "DELETED";
  const subject = entity ?? undefined;
  const viewpoint = useMemo(() => ({ asOf, isDeleted, subject }), [asOf, isDeleted, subject]);

  if (isMerged) return <Navigate to="." params={{ id: asset.id }} search replace />;
  // Terms, domains and layers have their own pages. This one shows their past, or restores them.
  const isCurrent = !isDeleted && !operation?.variables.asOf;
  if (asset && isVocabulary(asset.role) && isBare && isCurrent) {
    return <Navigate to="/glossary/$id" params={{ id }} replace />;
  }
  if (asset && GROUP_TYPES.includes(asset.typeName) && isBare && isCurrent) {
    return <Navigate to="/domains/$id" params={{ id }} replace />;
  }
  // Otherwise another tab would open first.
  if (isPending && wantsPartitions) return <Loading />;
  if (asset) {
    return (
      <Viewpoint value={viewpoint}>
        <AssetContext value={asset}>
          <Banners />
          <AssetHeader />
          <Outlet />
        </AssetContext>
      </Viewpoint>
    );
  }
  if (error && !isMangledId(error)) {
    return <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />;
  }
  if (!data && !error) return <Loading />;
  if (asOf && !error) {
    return (
      <EmptyState
        icon={History}
        title={t("asset.notYet", { time: format.time(asOf) })}
        isPage
        isFiltered
      >
        <Button renderRoot={(props) => <Link {...props} to="/asset/$id" params={{ id }} />}>
          {t("asset.backToNow")}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={MapPinOff} title={t("asset.missing")} text={t("asset.missingHint")} isPage>
      <Button component={Link} to="/search">
        {t("notFound.action")}
      </Button>
    </EmptyState>
  );
}
