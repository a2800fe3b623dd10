import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { History, Trash2 } from "lucide-react";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { allows, useAsOf } from "../entity/viewpoint";
import { useFormat } from "../i18n/useFormat";
import { useAsset } from "./assetQuery";
import classes from "./Governance.module.css";
import { useDeletion } from "./useDeletion";

const FailureBanner = lazy(() => import("./FailureBanner"));

/** Says why the page cannot be edited, and offers the way back; or else that the asset fails. */
export function Banners() {
  const { t } = useTranslation();
  const format = useFormat();
  const asset = useAsset();
  const { id, status } = asset;
  const asOf = useAsOf();
  const { restore, busy } = useDeletion();
  if (asOf) {
    return (
      <div className={classes.banner}>
        <History />
        <p>{t("asset.pastBanner", { time: format.time(asOf) })}</p>
        <Link to="/asset/$id" params={{ id }} search={{ asOf, tab: "history" }}>
          {t("asset.changedSince")}
        </Link>
        <Link to="." search={(search) => ({ ...search, asOf: undefined })}>
          {t("asset.backToNow")}
        </Link>
      </div>
    );
  }
  if (status !== "DELETED") return <Suspense>{asset.isFailing && <FailureBanner />}</Suspense>;
  return (
    <div className={classes.banner} data-deleted>
      <Trash2 />
      <p>{t("asset.deletedBanner")}</p>
      {allows(asset, "DELETE") && (
        <Button variant="default" loading={busy} onClick={restore}>
          {t("asset.restore")}
        </Button>
      )}
    </div>
  );
}
