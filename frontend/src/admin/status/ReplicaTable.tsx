import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import { ToneChip } from "../../ui/ToneChip";
import table from "../../ui/table.module.css";
import classes from "./status.module.css";
import type { Status } from "./useServerStatus";

export function ReplicaTable({ replicas }: Pick<Status, "replicas">) {
  const { t } = useTranslation("admin");
  const format = useFormat();
  // The server lists itself first, so behind a balancer the rows would swap at each answer.
  const byAge = replicas.toSorted((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, and holds nothing to focus
    <section className={table.scroller} aria-label={t("server.replicas")} tabIndex={0}>
      <table className={`${table.table} ${classes.replicas}`}>
        <thead>
          <tr>
            <th scope="col">{t("server.host")}</th>
            <th scope="col">{t("server.state")}</th>
            <th scope="col">{t("server.version")}</th>
            <th scope="col">{t("server.upSince")}</th>
          </tr>
        </thead>
        <tbody>
          {byAge.map(({ id, host, version, isReady, isThisOne, hasSameKey, startedAt }) => (
            <tr key={id}>
              <th scope="row">
                <strong>{host}</strong> {isThisOne && <ToneChip>{t("server.answers")}</ToneChip>}
              </th>
              <td>
                <ToneChip tone={isReady ? "good" : "warning"}>
                  {t(isReady ? "server.ready" : "server.indexing")}
                </ToneChip>{" "}
                {!hasSameKey && <ToneChip tone="bad">{t("server.otherKey")}</ToneChip>}
              </td>
              <td>{version}</td>
              <td>
                <time dateTime={startedAt}>{format.time(startedAt)}</time>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
