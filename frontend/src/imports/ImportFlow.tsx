import { Button, Group, Progress } from "@mantine/core";
import { CircleCheck, Code, FileArchive, FileSpreadsheet, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Card, CardFooter } from "../ui/Card";
import { describeError } from "../ui/describeError";
import { InlineError, Loading } from "../ui/States";
import { DropZone } from "./DropZone";
import { isArchive, isFeed, unzippedName } from "./files";
import { ImportReport } from "./ImportReport";
import { ImportSettings } from "./ImportSettings";
import classes from "./imports.module.css";
import { type Given, type ImportState, isRunning, type Run, useImport } from "./useImport";

type Props = {
  run: Run;
  /** The qualified name of what a sheet is for, when the place of the button has decided that. */
  into?: string;
  sheetsOnly?: boolean;
  given?: Given;
  /** Where to go when it is done. */
  nextStep: ReactNode;
};

function iconOf(name: string) {
  if (isFeed(name)) return Workflow;
  return isArchive(name) ? FileArchive : FileSpreadsheet;
}

/** Choose a file, see what it would do, import it, and read how it went. */
export function ImportFlow({ run, into, sheetsOnly = false, given, nextStep }: Props) {
  const { t } = useTranslation("imports");
  const { t: common } = useTranslation();
  const state = useImport(run, into, given);
  const { file, report, error } = state;
  const problem = error !== undefined && <InlineError>{describeError(error, common)}</InlineError>;
  const name = (run.id && report?.fileName) || file?.name;

  if (!given && !run.id && state.sent === undefined) {
    return (
      <>
        {problem}
        <DropZone sheetsOnly={sheetsOnly} onFile={state.choose} />
      </>
    );
  }
  if (report === null) {
    return (
      <>
        <InlineError>{t("forgotten")}</InlineError>
        <DropZone sheetsOnly={sheetsOnly} onFile={state.choose} />
      </>
    );
  }

  const hasEnded = report !== undefined && !isRunning(report);
  const isImported = report?.stage === "DONE" && !report.dryRun;
  const isWriting = report !== undefined && !report.dryRun && !hasEnded;
  // A feed's runs and checks are not counted, and may be all that it brings.
  const mayHaveRuns = isFeed(unzippedName(name ?? ""));
  const changesNothing =
    report &&
    !mayHaveRuns &&
    report.created + report.updated + report.removed + report.typesChanged.length === 0;
  const Icon = report?.dialect ? Code : iconOf(unzippedName(name ?? ""));
  const settings = hasEnded && state.canCommit && <ImportSettings state={state} asksInto={!into} />;
  const header = (
    <>
      <Icon size={20} />
      <h2 className={classes.fileName}>{name ?? t("imports.title")}</h2>
      {hasEnded && report.stage === "DONE" && (
        <span className={classes.verdict} data-done={isImported || undefined} role="status">
          {isImported && <CircleCheck size={14} />}
          {t(isImported ? "done" : "preview")}
        </span>
      )}
    </>
  );
  return (
    <Card header={header}>
      <div className={classes.body}>
        {problem}
        {!hasEnded && !problem && <Working state={state} />}
        {/* Many problems of scripts are mended by a setting, which their list must not bury. */}
        {report?.dialect && settings}
        {hasEnded && <ImportReport report={report} />}
        {!report?.dialect && settings}
      </div>
      <CardFooter sticky>
        <span>
          {isWriting && t("mayLeave")}
          {hasEnded &&
            state.canCommit &&
            report.stage === "DONE" &&
            mayHaveRuns &&
            t("runsUncounted")}
          {hasEnded && report.dryRun && !state.canCommit && t("chooseAgain")}
          {hasEnded &&
            state.canCommit &&
            report.stage === "DONE" &&
            changesNothing &&
            t("nothingNew")}
        </span>
        <Group gap="sm">
          {!isWriting && !(given && isImported) && (
            <Button variant="default" onClick={given?.onLeave ?? state.reset}>
              {t(hasEnded && !given ? "another" : "actions.cancel")}
            </Button>
          )}
          {hasEnded && state.canCommit && (
            <Button disabled={report.stage !== "DONE" || changesNothing} onClick={state.commit}>
              {t("commit")}
            </Button>
          )}
          {isImported && nextStep}
        </Group>
      </CardFooter>
    </Card>
  );
}

function Working({ state: { sent, report, file } }: { state: ImportState }) {
  const { t } = useTranslation("imports");
  if (sent === undefined && !report && !file) return <Loading />;
  const stage =
    sent !== undefined ? "sending" : report?.stage === "WRITING" ? "writing" : "checking";
  const label = t(`stages.${stage}`);
  const percent = Math.round(100 * (sent ?? report?.progress ?? 0));
  return (
    <div className={classes.working}>
      <p role="status">{label}</p>
      <span>{percent}%</span>
      <Progress value={percent} aria-label={label} transitionDuration={150} />
    </div>
  );
}
