import { useTranslation } from "react-i18next";
import type { StatisticsFragment } from "../../gql/graphql";
import { useFormat } from "../../i18n/useFormat";

/** When some columns were measured, and on how many rows if that is known and holds for all. */
export function StatisticsNote({ of }: { of: StatisticsFragment[] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const times = of.map((it) => it.measuredAt).sort((a, b) => Date.parse(a) - Date.parse(b));
  const time = format.time(times[0] ?? "");
  const latest = format.time(times.at(-1) ?? "");
  if (time !== latest) return t("statistics.takenBetween", { time, latest });
  const count = of[0]?.rowCount;
  return typeof count === "number" && of.every((it) => it.rowCount === count)
    ? t("statistics.takenOf", { count, time })
    : t("statistics.taken", { time });
}
