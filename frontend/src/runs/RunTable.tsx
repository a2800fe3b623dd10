import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { EntityLink } from "../entity/EntityLink";
import { graphql } from "../gql";
import type { JobRunRowFragment } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { Card, CardFooter } from "../ui/Card";
import { LongText } from "../ui/LongText";
import table from "../ui/table.module.css";
import { formatDuration } from "./duration";
import { OutcomeChip } from "./OutcomeChip";
import classes from "./runs.module.css";

graphql(`
  fragment JobRunRow on JobRun { runId state startedAt seconds failure job { ...EntityTitle } }
`);

type Props = { runs: JobRunRowFragment[]; ownId: string; onMore?: () => void };

export function RunTable({ runs, ownId, onMore }: Props) {
  const { t, i18n } = useTranslation("runs");
  const format = useFormat();
  const title = t("runs.title");
  const namesJobs = runs.some(({ job }) => job && job.id !== ownId);
  return (
    <Card header={<h2>{title}</h2>}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={table.scroller} aria-label={title} tabIndex={0}>
        <table className={`${table.table} ${classes.table}`} aria-label={title}>
          <thead>
            <tr>
              <th scope="col">{t("runs.state")}</th>
              <th scope="col">{t("runs.started")}</th>
              <th scope="col" data-number>
                {t("runs.duration")}
              </th>
              {namesJobs && <th scope="col">{t("runs.job")}</th>}
              <th scope="col">{t("runs.error")}</th>
            </tr>
          </thead>
          <tbody>
            {runs.map(({ runId, state, startedAt, seconds, failure, job }) => (
              <tr key={`${job?.id} ${runId}`}>
                <td title={runId}>
                  <OutcomeChip state={state}>{t(`runs.states.${state}`)}</OutcomeChip>
                </td>
                <td>
                  {startedAt ? <time dateTime={startedAt}>{format.time(startedAt)}</time> : "–"}
                </td>
                <td data-number>
                  {typeof seconds === "number" ? formatDuration(seconds, i18n.language) : "–"}
                </td>
                {namesJobs && (
                  <td>
                    <div className={classes.job}>
                      {job && job.id !== ownId ? <EntityLink entity={job} /> : "–"}
                    </div>
                  </td>
                )}
                <td className={classes.message} data-prose>
                  {failure && <LongText text={failure} />}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {onMore && (
        <CardFooter>
          <Button variant="default" onClick={onMore}>
            {t("runs.more")}
          </Button>
        </CardFooter>
      )}
    </Card>
  );
}
