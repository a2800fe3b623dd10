import { Pencil } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { isContainer, isDataset } from "../../entity/roles";
import { useAsOf, useEditable } from "../../entity/viewpoint";
import { useFormat } from "../../i18n/useFormat";
import { AddButton } from "../../ui/AddButton";
import { Fact } from "../../ui/Facts";
import { useAsset } from "../assetQuery";
import classes from "../Governance.module.css";
import { InheritedFrom } from "./InheritedFrom";

const RetentionDialog = lazy(() => import("./RetentionDialog"));

export function RetentionFact() {
  const { t } = useTranslation();
  const asset = useAsset();
  const { role, retention } = asset;
  const editable = useEditable();
  const [isEditing, setIsEditing] = useState(false);
  if (useAsOf() || !(isDataset(role) || isContainer(role)) || !(retention || editable)) return null;
  return (
    <Fact label={t("retention.label")}>
      {retention && <span>{t(`retention.${retention.start}`, { count: retention.days })}</span>}
      {editable && (
        <AddButton
          label={t("retention.set")}
          icon={retention ? Pencil : undefined}
          text={retention ? "" : t("asset.choose")}
          onClick={() => setIsEditing(true)}
        />
      )}
      <InheritedFrom container={retention?.from} />
      {retention?.note && <p className={classes.remark}>{retention.note}</p>}
      {retention?.expiresAt && <Expiry at={retention.expiresAt} />}
      {isEditing && (
        <Suspense>
          <RetentionDialog asset={asset} onClose={() => setIsEditing(false)} />
        </Suspense>
      )}
    </Fact>
  );
}

function Expiry({ at }: { at: string }) {
  const { t } = useTranslation();
  const date = useFormat().date(at);
  if (Date.parse(at) > Date.now()) {
    return <p className={classes.remark}>{t("retention.expires", { date })}</p>;
  }
  return (
    <p className={classes.remark}>
      <strong className={classes.expired}>{t("retention.expired", { date })}</strong>
      {t("retention.onlyReports")}
    </p>
  );
}
