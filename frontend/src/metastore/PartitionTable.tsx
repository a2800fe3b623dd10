import { useTranslation } from "react-i18next";
import { graphql } from "../gql";
import type { PartitionRowFragment } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import table from "../ui/table.module.css";
import { formatSize } from "./figures";
import classes from "./metastore.module.css";

graphql(`
  fragment PartitionRow on HivePartition { name rowCount size createdAt storage { location } }
`);

const isKnown = (count: number | null | undefined): count is number => (count ?? -1) >= 0;

export function PartitionTable({ partitions }: { partitions: PartitionRowFragment[] }) {
  const { t, i18n } = useTranslation("metastore");
  const format = useFormat();
  const title = t("asset.tabs.partitions");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={table.scroller} aria-label={title} tabIndex={0}>
      <table className={`${table.table} ${classes.table}`} aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{t("partitions.name")}</th>
            <th scope="col" data-number>
              {t("rows")}
            </th>
            <th scope="col" data-number>
              {t("size")}
            </th>
            <th scope="col">{t("partitions.added")}</th>
            <th scope="col">{t("partitions.location")}</th>
          </tr>
        </thead>
        <tbody>
          {partitions.map(({ name, rowCount, size, createdAt, storage }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td data-number>{isKnown(rowCount) ? format.number(rowCount) : "–"}</td>
              <td data-number>{isKnown(size) ? formatSize(size, i18n.language) : "–"}</td>
              <td>
                <time dateTime={createdAt}>{format.time(createdAt)}</time>
              </td>
              <td className={classes.location}>{storage.location ?? "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
