import { Link } from "@tanstack/react-router";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { EditableTags, EditableTerms } from "../entity/edit/EditableChips";
import { masksRange } from "../entity/masks";
import { useAsOf, useEditable } from "../entity/viewpoint";
import { LatestChanges } from "../history/LatestChanges";
import { useFormat } from "../i18n/useFormat";
import { AsideSection } from "../ui/Aside";
import { Fact, Facts, Muted } from "../ui/Facts";
import classes from "./AssetOverview.module.css";
import { hasLink, useAsset } from "./assetQuery";
import { ColumnTagsFact } from "./facts/ColumnTagsFact";
import { LabelsFact } from "./facts/LabelsFact";
import { LifecycleFact } from "./facts/LifecycleFact";
import { OwnersFact } from "./facts/OwnersFact";
import { PlaceFact } from "./facts/PlaceFact";
import { RetentionFact } from "./facts/RetentionFact";
import { SuggestedTagsFact } from "./facts/SuggestedTagsFact";
import { UsageFacts } from "./facts/UsageFacts";
import { Neighbours } from "./Neighbours";
import { StatisticsSection } from "./statistics/StatisticsSection";

const ServedSection = lazy(() => import("../metastore/ServedSection"));

export function AssetSummary({ showsHistory }: { showsHistory: boolean }) {
  const { t } = useTranslation();
  const format = useFormat();
  const asset = useAsset();
  const asOf = useAsOf();
  const none = !useEditable("TAG") && <Muted>{t("entity.none")}</Muted>;
  const history = (
    <Link to="/asset/$id" params={{ id: asset.id }} search={{ tab: "history", asOf }}>
      {t("asset.allChanges")}
    </Link>
  );
  return (
    <section className={classes.summary} aria-label={t("asset.summary")}>
      <Facts>
        <OwnersFact />
        <PlaceFact kind="DOMAIN" />
        <PlaceFact kind="LAYER" />
        <LifecycleFact />
        {asset.dataType && (
          <Fact label={t("entity.dataType")}>
            <code>{asset.dataType}</code>
          </Fact>
        )}
        {hasLink(asset, "meanings") && (
          <Fact label={t("entity.terms")}>
            <EditableTerms entity={asset} />
            {asset.terms.length === 0 && none}
          </Fact>
        )}
        <Fact label={t("entity.tags")}>
          <EditableTags entity={asset} />
          {asset.classifications.length === 0 && none}
        </Fact>
        {asset.role === "COLUMN" && <SuggestedTagsFact />}
        <ColumnTagsFact />
        <LabelsFact />
        <RetentionFact />
        <UsageFacts />
        <Fact label={t("asset.updated")}>
          <time dateTime={asset.updatedAt} title={format.time(asset.updatedAt)}>
            {format.date(asset.updatedAt)}
          </time>
          {asset.updatedBy && <Muted>{t("asset.by", { author: asset.updatedBy })}</Muted>}
        </Fact>
      </Facts>
      <Suspense>{asset.served && <ServedSection table={asset.served} />}</Suspense>
      {asset.statistics && !asOf && (
        <StatisticsSection statistics={asset.statistics} isMasked={masksRange(asset)} />
      )}
      {asset.upstreamCount + asset.downstreamCount > 0 && <Neighbours />}
      {!showsHistory && (
        <AsideSection title={t("asset.latestChanges")} link={history}>
          <LatestChanges id={asset.id} />
        </AsideSection>
      )}
    </section>
  );
}
