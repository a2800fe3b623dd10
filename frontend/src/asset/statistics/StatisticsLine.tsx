import { useTranslation } from "react-i18next";
import { Masked } from "../../entity/Masked";
import type { StatisticsFragment } from "../../gql/graphql";
import classes from "../columns/Columns.module.css";
import { formatRange, formatShare } from "./figures";

type Props = {
  statistics: StatisticsFragment;
  /** Its minimum and maximum are masked. */
  isMasked: boolean;
};

/** A column's statistics, short enough for its row in a table. */
export function StatisticsLine({ statistics, isMasked }: Props) {
  const { t, i18n } = useTranslation();
  const { rowCount, nullShare, distinctCount, looksLike } = statistics;
  if (rowCount === 0) return null;
  const values = looksLike ? t(`valueKinds.${looksLike}`) : formatRange(statistics);
  const figures = {
    nulls:
      typeof nullShare === "number" &&
      t("statistics.nulls", { share: formatShare(nullShare, i18n.language) }),
    distinct:
      typeof distinctCount === "number" && t("statistics.distinct", { distinct: distinctCount }),
  };
  if (!figures.nulls && !figures.distinct && !values && !isMasked) return null;
  return (
    <p className={classes.statistics}>
      {figures.nulls && <span>{figures.nulls}</span>}{" "}
      {figures.distinct && <span>{figures.distinct}</span>}{" "}
      <span title={values}>{values ?? (isMasked && <Masked />)}</span>
    </p>
  );
}
