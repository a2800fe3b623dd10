import { useTranslation } from "react-i18next";
import { TermChips } from "../entity/Chips";
import { Owners } from "../entity/Owners";
import { TagChips } from "../entity/TagChips";
import { useFormat } from "../i18n/useFormat";
import { Fact, Facts, Muted } from "../ui/Facts";
import classes from "./AssetOverview.module.css";
import { useAsset } from "./assetQuery";
import { InheritedFrom } from "./InheritedFrom";
import { Neighbours } from "./Neighbours";
import { TermFacts } from "./TermFacts";

export function AssetSummary() {
  const { t } = useTranslation();
  const asset = useAsset();
  const none = <Muted>{t("entity.none")}</Muted>;
  return (
    <section className={classes.summary} aria-label={t("asset.summary")}>
      <Facts>
        {asset.asTerm && <TermFacts term={asset.asTerm} />}
        {(!asset.asTerm || asset.owners.length > 0) && (
          <Fact label={t("entity.owner")}>
            <Owners owners={asset.owners} ownerName={asset.ownerName} />
            <InheritedFrom container={asset.ownersFrom} />
          </Fact>
        )}
        {asset.dataType && (
          <Fact label={t("entity.dataType")}>
            <code>{asset.dataType}</code>
          </Fact>
        )}
        {!asset.asTerm && (
          <Fact label={t("entity.terms")}>
            {asset.terms.length > 0 ? <TermChips terms={asset.terms} /> : none}
          </Fact>
        )}
        <Fact label={t("entity.tags")}>
          {asset.classifications.length > 0 ? (
            <TagChips tags={asset.classifications} holderId={asset.id} />
          ) : (
            none
          )}
        </Fact>
        <Stamp label={t("asset.updated")} time={asset.updatedAt} author={asset.updatedBy} />
        <Stamp label={t("asset.created")} time={asset.createdAt} author={asset.createdBy} />
      </Facts>
      {asset.upstreamCount + asset.downstreamCount > 0 && <Neighbours />}
    </section>
  );
}

function Stamp({ label, time, author }: { label: string; time: string; author: string }) {
  const { t } = useTranslation();
  return (
    <Fact label={label}>
      <time dateTime={time}>{useFormat().time(time)}</time>
      {author && <Muted>{t("asset.by", { author })}</Muted>}
    </Fact>
  );
}
