import { Link, useMatch } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { DeletedChip } from "../entity/Chips";
import { DisplayName } from "../entity/DisplayName";
import { RoleTile } from "../entity/EntityLink";
import { EditableDescription } from "../entity/edit/EditableDescription";
import { kindLabel, namePair, titleOf } from "../entity/labels";
import { StateChip } from "../entity/StateChip";
import { useAsOf } from "../entity/viewpoint";
import { Breadcrumb } from "../ui/Breadcrumb";
import { Count } from "../ui/Count";
import { AssetActions } from "./AssetActions";
import classes from "./AssetHeader.module.css";
import { isView, useAsset } from "./assetQuery";
import { LifecycleNote } from "./LifecycleNote";
import { TwinsNote } from "./TwinsNote";
import { openTab, type TabName, tabsOf } from "./tabs";

function useCurrentTab(): TabName {
  const asset = useAsset();
  const overview = useMatch({ from: "/shell/asset/$id/", shouldThrow: false });
  const impact = useMatch({ from: "/shell/asset/$id/impact", shouldThrow: false });
  if (overview) return openTab(asset, overview.search.tab, overview.search.asOf);
  return impact ? "impact" : "lineage";
}

export function AssetHeader() {
  const { t } = useTranslation();
  const asset = useAsset();
  const asOf = useAsOf();
  const current = useCurrentTab();
  // A graph needs the room, so its header is one line.
  const compact = current === "lineage" || current === "impact";
  const [name] = namePair(asset);
  const kind = isView(asset) ? t("asset.view") : kindLabel(asset, t);
  const parent = asset.ancestors.at(-1);

  return (
    <div className={classes.header} data-compact={compact || undefined}>
      <Breadcrumb className={classes.breadcrumb}>
        <Link to="/" search={{ selected: asset.role === "TABLE" ? asset.id : undefined }}>
          {t("shell.nav.map")}
        </Link>
        {asset.ancestors.map((ancestor) => (
          <Link key={ancestor.id} to="/asset/$id" params={{ id: ancestor.id }} search={{ asOf }}>
            {ancestor.role === "COLUMN" ? ancestor.name : titleOf(ancestor)}
          </Link>
        ))}
      </Breadcrumb>
      <div className={classes.identity}>
        {!compact && <RoleTile of={asset.role} size={40} />}
        <h1 title={name}>{name}</h1>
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
        <AssetActions compact={compact} />
      </div>
      {!compact && (
        <div className={classes.description}>
          <EditableDescription entity={asset} />
          <LifecycleNote />
          <TwinsNote />
        </div>
      )}
      <nav className={classes.tabs} aria-label={t("asset.sections")}>
        {tabsOf(asset, asOf).map(({ name, count }) => (
          <Link
            key={name}
            {...(name === "lineage" || name === "impact"
              ? { to: `/asset/$id/${name}`, search: { asOf } }
              : { to: "/asset/$id", search: { asOf, tab: name } })}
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
