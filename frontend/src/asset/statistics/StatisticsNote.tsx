import { useTranslation } from "react-i18next";
import type { StatisticsFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";

/** What statistics were taken from, and when. */
export function SampleNote({ statistics }: { statistics: StatisticsFragment }) {
  const { t } = useTranslation();
  const time = useFormat().time(statistics.measuredAt);
  return t("statistics.sample", { count: statistics.rowCount, time });
}
