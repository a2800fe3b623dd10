import { Link } from "@tanstack/react-router";
import { Columns3 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAsOf } from "../../entity/viewpoint";
import { useFormat } from "../../i18n/useFormat";
import { Fact } from "../../ui/Facts";
import { useAsset } from "../assetQuery";
import classes from "../Governance.module.css";

export function ColumnTagsFact() {
  const { t } = useTranslation();
  const format = useFormat();
  const asOf = useAsOf();
  const { id, columnClassifications } = useAsset();
  if (columnClassifications.length === 0) return null;
  return (
    <Fact label={t("tags.onColumns")}>
      {columnClassifications.map(({ typeName: name, columns: { totalCount: count } }) => (
        <Link
          key={name}
          to="/asset/$id"
          params={{ id }}
          search={{ tab: "columns", only: "tagged", find: name, asOf }}
          className={classes.columnTag}
          title={t("tags.heldBy", { name, count })}
        >
          <Columns3 size={12} />
          {name} · {format.number(count)}
        </Link>
      ))}
    </Fact>
  );
}
