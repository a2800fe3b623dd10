import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Link, useMatch } from "@tanstack/react-router";
import { Check, ChevronRight, Link2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { DeletedChip } from "../entity/Chips";
import { Description } from "../entity/Description";
import { DisplayName } from "../entity/DisplayName";
import { RoleTile } from "../entity/EntityLink";
import { kindLabel, titleOf } from "../entity/labels";
import { StateChip } from "../entity/StateChip";
import { Count } from "../ui/Count";
import { Muted } from "../ui/Facts";
import classes from "./AssetHeader.module.css";
import { useAsset } from "./assetQuery";
import { BusinessContext } from "./BusinessContext";
import { LifecycleNote } from "./LifecycleNote";
import { TechnicalDetails } from "./TechnicalDetails";
import { openTab, tabsOf } from "./tabs";

export function AssetHeader() {
  const { t } = useTranslation();
  const asset = useAsset();
  const overview = useMatch({ from: "/shell/asset/$id/", shouldThrow: false });
  const current = overview ? openTab(asset, overview.search.tab) : "lineage";
  // A graph needs the room, so its header is one line.
  const compact = current === "lineage";
  const kind = kindLabel(asset, t);
  const parent = asset.ancestors.at(-1);

  return (
    <div className={classes.header} data-compact={compact || undefined}>
      <Breadcrumb />
      <div className={classes.identity}>
        {!compact && <RoleTile of={asset.role} size={40} />}
        <h1 title={asset.name}>{asset.name}</h1>
        {!compact && <DisplayName entity={asset} />}
        <DeletedChip status={asset.status} />
        <StateChip state={asset.asTerm?.state ?? asset.lifecycle?.state} />
        {!compact && (
          <p className={classes.kind}>
            {parent ? t("entity.kindIn", { kind, place: titleOf(parent) }) : kind}
          </p>
        )}
      </div>
      <div className={classes.actions}>
        {window.isSecureContext && <CopyLink />}
        <TechnicalDetails />
      </div>
      {!compact && (
        <div className={classes.description}>
          <LifecycleNote />
          <Description entity={asset} fallback={<Muted>{t("entity.noDescription")}</Muted>} />
          <BusinessContext />
        </div>
      )}
      <nav className={classes.tabs} aria-label={t("asset.sections")}>
        {tabsOf(asset).map(({ name, count }) => (
          <Link
            key={name}
            {...(name === "lineage"
              ? { to: "/asset/$id/lineage" }
              : { to: "/asset/$id", search: { tab: name } })}
            params={{ id: asset.id }}
            activeOptions={{ exact: true }}
            aria-current={name === current ? "page" : undefined}
          >
            {t(`asset.tabs.${name}`)} {count !== undefined && <Count value={count} />}
          </Link>
        ))}
      </nav>
    </div>
  );
}

function Breadcrumb() {
  const { t } = useTranslation();
  const { ancestors } = useAsset();
  return (
    <nav className={classes.breadcrumb} aria-label={t("asset.breadcrumb")}>
      <ol>
        <li>
          <Link to="/">{t("asset.catalog")}</Link>
        </li>
        {ancestors.map((ancestor) => (
          <li key={ancestor.id}>
            <ChevronRight size={14} />
            <Link to="/asset/$id" params={{ id: ancestor.id }}>
              {titleOf(ancestor)}
            </Link>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function CopyLink() {
  const { t } = useTranslation();
  const { copy, copied } = useClipboard();
  return (
    <Button
      variant="default"
      visibleFrom="sm"
      leftSection={copied ? <Check /> : <Link2 />}
      onClick={() => copy(location.href)}
    >
      {copied ? t("copy.done") : t("copy.link")}
    </Button>
  );
}
