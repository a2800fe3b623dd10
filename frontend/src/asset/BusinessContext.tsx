import { Link } from "@tanstack/react-router";
import { Columns3 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { useFormat } from "../i18n/useFormat";
import { Fact } from "../ui/Facts";
import { useAsset } from "./assetQuery";
import classes from "./Governance.module.css";
import { InheritedFrom } from "./InheritedFrom";

/** The header's line of domain, layer and the tags that columns hold. */
export function BusinessContext() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, domain, domainFrom, layer, layerFrom, columnClassifications } = useAsset();
  if (!domain && !layer && columnClassifications.length === 0) return null;
  return (
    <dl className={classes.context}>
      {domain && (
        <div>
          <Fact label={t("roles.DOMAIN")}>
            <EntityLink entity={domain} />
            <InheritedFrom container={domainFrom} />
          </Fact>
        </div>
      )}
      {layer && (
        <div>
          <Fact label={t("roles.LAYER")}>
            <EntityLink entity={layer} />
            <InheritedFrom container={layerFrom} />
          </Fact>
        </div>
      )}
      {columnClassifications.length > 0 && (
        <div>
          <Fact label={t("tags.onColumns")}>
            {columnClassifications.map(({ typeName: name, columns: { totalCount: count } }) => (
              <Link
                key={name}
                to="/asset/$id"
                params={{ id }}
                search={{ tab: "columns", only: "tagged" }}
                className={classes.columnTag}
                title={t("tags.heldBy", { name, count })}
              >
                <Columns3 size={12} />
                {name} · {format.number(count)}
              </Link>
            ))}
          </Fact>
        </div>
      )}
    </dl>
  );
}
