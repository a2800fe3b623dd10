import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { Fact, Muted } from "../ui/Facts";
import type { Asset } from "./assetQuery";

export function TermFacts({ term: { steward, metric } }: { term: NonNullable<Asset["asTerm"]> }) {
  const { t } = useTranslation();
  return (
    <>
      <Fact label={t("fields.steward")}>
        {steward ? <EntityLink entity={steward} /> : <Muted>{t("entity.noOwner")}</Muted>}
      </Fact>
      {metric && (
        <Fact label={t("fields.formula")}>
          <code>{metric.formula}</code>
        </Fact>
      )}
      {metric?.grain && <Fact label={t("fields.grain")}>{metric.grain}</Fact>}
      {metric?.authority && (
        <Fact label={t("fields.authority")}>
          <EntityLink entity={metric.authority} />
        </Fact>
      )}
    </>
  );
}
