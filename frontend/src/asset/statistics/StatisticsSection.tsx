import { useTranslation } from "react-i18next";
import { Masked } from "../../entity/Masked";
import type { StatisticsFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { AsideSection } from "../../ui/Aside";
import { Fact, Facts, Muted } from "../../ui/Facts";
import { formatRange, formatShare } from "./figures";
import { StatisticsNote } from "./StatisticsNote";

type Props = {
  statistics: StatisticsFragment;
  /** Its minimum and maximum are masked. */
  isMasked: boolean;
};

export function StatisticsSection({ statistics, isMasked }: Props) {
  const { t, i18n } = useTranslation();
  const format = useFormat();
  const { rowCount, nullShare, distinctCount, looksLike } = statistics;
  const nulls = typeof nullShare === "number" && formatShare(nullShare, i18n.language);
  const distinct = typeof distinctCount === "number" && format.number(distinctCount);
  const range = isMasked ? <Masked /> : formatRange(statistics);
  return (
    <AsideSection title={t("statistics.title")}>
      {rowCount !== 0 && (nulls || distinct || range || looksLike) && (
        <Facts>
          {nulls && <Fact label={t("statistics.nullShare")}>{nulls}</Fact>}
          {distinct && <Fact label={t("statistics.distinctCount")}>{distinct}</Fact>}
          {range && <Fact label={t("statistics.range")}>{range}</Fact>}
          {looksLike && (
            <Fact label={t("statistics.looksLike")}>{t(`valueKinds.${looksLike}`)}</Fact>
          )}
        </Facts>
      )}
      <Muted>
        <StatisticsNote of={[statistics]} />
      </Muted>
    </AsideSection>
  );
}
