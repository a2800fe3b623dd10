import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../i18n/useFormat";
import { Card } from "../../ui/Card";
import table from "../../ui/table.module.css";
import type { Run, Source } from "../documents";
import { traitsOf } from "../kinds";
import classes from "../sources.module.css";
import { RunState } from "./RunState";

const COUNTS = ["tableCount", "created", "updated", "removed", "schemaChangeCount"] as const;

export function RunHistory({ source, shown }: { source: Source; shown: Run }) {
  const { t } = useTranslation("sources");
  const format = useFormat();
  return (
    <Card header={<h2>{t("run.history")}</h2>}>
      <div className={table.scroller}>
        <table className={`${table.table} ${classes.unbroken}`} aria-label={t("run.history")}>
          <thead>
            <tr>
              <th>{t("run.when")}</th>
              <th>{t("run.state")}</th>
              <th>{t("run.startedBy")}</th>
              {COUNTS.map((count) => (
                <th key={count} data-number>
                  {t(`run.counts.${count === "tableCount" ? traitsOf(source).holds : count}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {source.runs.map((run) => (
              <tr key={run.id} data-shown={run.id === shown.id || undefined}>
                <th scope="row">
                  <Link
                    to="/sources/$id"
                    params={{ id: source.id }}
                    search={{ run: run.id }}
                    className={classes.link}
                  >
                    {format.time(run.startedAt ?? run.dueAt)}
                  </Link>
                </th>
                <td>
                  <RunState state={run.state} />
                </td>
                <td>{run.startedBy ?? t("run.bySchedule")}</td>
                {COUNTS.map((count) => (
                  <td key={count} data-number>
                    {format.number(run[count])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
