import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import { formatSize } from "../../metastore/figures";
import { Fact, Facts } from "../../ui/Facts";
import classes from "./status.module.css";
import type { Status } from "./useServerStatus";

const DATABASE_NAMES = { SQLITE: "SQLite", POSTGRESQL: "PostgreSQL" };

export function Figures({ status }: { status: Status }) {
  const { t, i18n } = useTranslation("admin");
  const format = useFormat();
  const { historyDays, residentBytes, indexLag } = status;
  return (
    <div className={classes.figures}>
      <div>
        <h2>{t("server.database")}</h2>
        <Facts>
          <Fact label={t("server.kind")}>{DATABASE_NAMES[status.databaseKind]}</Fact>
          <Fact label={t("server.size")}>{formatSize(status.databaseBytes, i18n.language)}</Fact>
          <Fact label={t("server.format")}>{status.formatVersion}</Fact>
          <Fact label={t("server.history")}>
            {typeof historyDays === "number"
              ? t("server.days", { count: historyDays })
              : t("server.forEver")}
          </Fact>
        </Facts>
      </div>
      <div>
        <h2>{t("server.thisReplica")}</h2>
        <Facts>
          <Fact label={t("server.memory")}>
            {residentBytes ? formatSize(residentBytes, i18n.language) : t("server.unknown")}
          </Fact>
          <Fact label={t("server.loadedCatalogs")}>{format.number(status.loadedCatalogs)}</Fact>
          <Fact label={t("server.waitingWrites")}>{format.number(status.waitingWrites)}</Fact>
          <Fact label={t("server.indexLag")}>
            {indexLag ? t("server.behind", { count: indexLag }) : t("server.upToDate")}
          </Fact>
        </Facts>
      </div>
    </div>
  );
}
