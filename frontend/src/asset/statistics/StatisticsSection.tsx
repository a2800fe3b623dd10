import { useTranslation } from "react-i18next";
import { Masked } from "../../entity/Masked";
import type { StatisticsFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";
import { AsideSection } from "../../ui/Aside";
import { Fact, Facts, Muted } from "../../ui/Facts";
import { formatRange, formatShare } from "./figures";
import { SampleNote } from "./SampleNote";

type Props = {
  statistics: StatisticsFragment;
  /** Its minimum and maximum are masked. */
  isMasked: boolean;
};

export function StatisticsSection({ statistics, isMasked }: Props) {
  const { t, i18n } = useTranslation();
  const format = useFormat();
  const { rowCount, nullShare, distinctCount, looksLike } = statistics;
  const range = isMasked ? <Masked /> : formatRange(statistics);
  return (
    <AsideSection title={t("statistics.title")}>
      {rowCount > 0 && (
        <Facts>
          <Fact label={t("statistics.nullShare")}>{formatShare(nullShare, i18n.language)}</Fact>
          <Fact label={t("statistics.distinctCount")}>{format.number(distinctCount)}</Fact>
          {range && <Fact label={t("statistics.range")}>{range}</Fact>}
          {looksLike && (
            <Fact label={t("statistics.looksLike")}>{t(`valueKinds.${looksLike}`)}</Fact>
          )}
        </Facts>
      )}
      <Muted>
        <SampleNote statistics={statistics} />
      </Muted>
    </AsideSection>
  );
}
