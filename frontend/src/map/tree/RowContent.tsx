import { Ellipsis, RotateCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import outline from "../../browse/browse.module.css";
import { Certified } from "../../entity/Certified";
import { RoleIcon } from "../../entity/EntityLink";
import { useFormat } from "../../i18n/useFormat";
import { isCertified } from "../areas";
import { percentOf } from "../measures";
import type { Measure } from "../params";
import type { Row } from "./rows";
import classes from "./tree.module.css";

type Props = { row: Row; name: string | undefined; measure: Measure };

export function RowContent({ row, name, measure }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  if (row.kind === "loading") return t("states.loading");
  if (row.kind !== "area") {
    return (
      <>
        {row.kind === "more" ? <Ellipsis size={14} /> : <RotateCw size={14} />}
        {row.kind === "more" ? t("map.tree.more", { count: row.count }) : t("map.tree.failed")}
      </>
    );
  }
  const { area } = row;
  return (
    <>
      <RoleIcon of={area.entity?.role} size={14} />
      <span className={outline.label} data-group={!area.isAsset || undefined}>
        {name}
      </span>
      {isCertified(area) && <Certified />}
      <small>{!area.isAsset && format.number(area.assetCount)}</small>
      <span className={classes.meter} data-measure={measure}>
        <span style={{ width: `${percentOf(area, measure)}%` }} />
      </span>
    </>
  );
}
