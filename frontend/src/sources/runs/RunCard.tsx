import { Button, Progress } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { useChange } from "../../entity/edit/useChange";
import { useFormat } from "../../i18n/useFormat";
import { Card } from "../../ui/Card";
import { Muted } from "../../ui/Facts";
import { InlineError } from "../../ui/States";
import { type Run, RunDocument, type Source } from "../documents";
import { traitsOf } from "../kinds";
import classes from "../sources.module.css";
import { RunChanges } from "./RunChanges";
import { RunState } from "./RunState";
import { isOpen } from "./usePolling";

const COUNTS = ["tableCount", "created", "updated", "unchanged", "removed"] as const;

type Props = { source: Source; run: Run; onRun: () => void };

export function RunCard({ source, run, onRun }: Props) {
  const { t } = useTranslation("sources");
  const format = useFormat();
  const position = source.runs.indexOf(run);
  const title = t(position === 0 ? "run.latest" : "run.earlier");
  const hasWritten = run.state === "DONE" || run.state === "PARTLY_FAILED";
  const header = (
    <>
      <h2>{title}</h2>
      <span role="status">
        <RunState state={run.state} />
      </span>
      <Muted>{format.time(run.startedAt ?? run.dueAt)}</Muted>
      {run.startedAt && run.endedAt && (
        <Muted>
          {t("run.took", {
            seconds: Math.ceil((Date.parse(run.endedAt) - Date.parse(run.startedAt)) / 100) / 10,
          })}
        </Muted>
      )}
      {run.attempt > 1 && <Muted>{t("run.attempt", { attempt: run.attempt })}</Muted>}
    </>
  );
  return (
    <section aria-label={title}>
      <Card header={header}>
        <div className={classes.body}>
          {isOpen(run) && <RunProgress run={run} />}
          {run.state === "CANCELLED" && <p>{t("run.cancelled")}</p>}
          {run.failure && (
            <InlineError>
              <span className={classes.sentence}>{run.failure}</span>
            </InlineError>
          )}
          {run.state === "NEEDS_CONFIRMATION" && position === 0 && (
            <AllowDeletes source={source} onRun={onRun} />
          )}
          {hasWritten && (
            <dl className={classes.counts}>
              {COUNTS.map((count) => (
                <div key={count}>
                  <dt>
                    {t(`run.counts.${count === "tableCount" ? traitsOf(source).holds : count}`)}
                  </dt>
                  <dd>{format.number(run[count])}</dd>
                </div>
              ))}
            </dl>
          )}
          <Messages
            title={t("run.problems")}
            lines={run.problems.map(({ schema, message }) => t("run.problem", { schema, message }))}
          />
          <Messages title={t("run.warnings")} lines={run.warnings} />
          {hasWritten && run.schemaChangeCount === 0 && <Muted>{t("run.noChanges")}</Muted>}
        </div>
        {run.schemaChangeCount > 0 && (
          <RunChanges key={run.id} sourceId={source.id} run={run} position={position} />
        )}
      </Card>
    </section>
  );
}

function RunProgress({ run }: { run: Run }) {
  const { t } = useTranslation("sources");
  const format = useFormat();
  if (run.state === "WAITING") {
    return (
      <p>{run.attempt > 1 ? t("run.retry", { time: format.time(run.dueAt) }) : t("run.waiting")}</p>
    );
  }
  const label = t(run.progress > 0 ? "run.writing" : "run.reading");
  return (
    <>
      <p>{label}</p>
      <Progress value={100 * run.progress} aria-label={label} transitionDuration={150} />
    </>
  );
}

function AllowDeletes({ source, onRun }: Omit<Props, "run">) {
  const { t } = useTranslation("sources");
  const { run, busy } = useChange();
  const action = t("allowDeletes.action");
  async function allow() {
    const title = t("allowDeletes.title", { name: source.name });
    const confirm = { title, text: t("allowDeletes.text"), action, danger: true };
    if (await run(() => send(RunDocument, { id: source.id, allowDeletes: true }), { confirm }))
      onRun();
  }
  return (
    <div>
      <Button color="var(--danger)" loading={busy} onClick={allow}>
        {action}
      </Button>
    </div>
  );
}

function Messages({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <div className={classes.messages}>
      <h3>{title}</h3>
      <ul>
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
