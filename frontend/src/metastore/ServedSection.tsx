import { useTranslation } from "react-i18next";
import { useFormat } from "../i18n/useFormat";
import { AsideSection } from "../ui/Aside";
import { Fact, Facts, Muted } from "../ui/Facts";
import { countIn, formatSize } from "./figures";
import type { ServedTable } from "./useServedTable";

export default function ServedSection({ table }: { table: ServedTable }) {
  const { t, i18n } = useTranslation("metastore");
  const format = useFormat();
  const rows = countIn(table.parameters, "numRows");
  const size = countIn(table.parameters, "totalSize");
  const keys = table.partitionKeys.map(({ name }) => name).join(", ");
  return (
    <AsideSection title={t("served.title")}>
      <Muted>{t("served.text")}</Muted>
      {(rows !== undefined || size !== undefined || keys) && (
        <Facts>
          {rows !== undefined && <Fact label={t("rows")}>{format.number(rows)}</Fact>}
          {size !== undefined && <Fact label={t("size")}>{formatSize(size, i18n.language)}</Fact>}
          {keys && (
            <Fact label={t("served.keys")}>
              <code>{keys}</code>
            </Fact>
          )}
        </Facts>
      )}
    </AsideSection>
  );
}
