import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type CombinedError, useQuery } from "urql";
import { NOT_LIVE, refreshQueries } from "../api/refresh";
import { graphql } from "../gql";
import type { ImportReportQuery } from "../gql/graphql";
import type { Reading } from "./reading";
import { type ImportOptions, upload } from "./upload";

const POLL_MS = 300;
const RETRY_MS = 3000;

const ImportReportDocument = graphql(`
  query ImportReport($id: ID!) {
    import(id: $id) {
      id fileName dryRun stage progress
      created updated unchanged deleted removed invalid
      dialect system
      byType { typeName count }
      typesChanged
      changedCells
      cells { row subject column oldValue newValue }
      problems { place code message }
      warnings { message count }
      failure { ...Mistake }
    }
  }
`);

export type Report = NonNullable<ImportReportQuery["import"]>;

export const isRunning = ({ stage }: Report) => stage === "CHECKING" || stage === "WRITING";

/** The import goes on while the server is out of reach, or too busy to be asked. */
const mayPass = ({ networkError, response }: CombinedError) =>
  networkError !== undefined || [408, 503].includes(response?.status);

/** Follows an import on the server until it ends. Null if the server does not know it. */
function useReport(id: string | undefined) {
  const [{ data, error, fetching, stale, operation }, refetch] = useQuery({
    query: ImportReportDocument,
    variables: { id: id ?? "" },
    pause: !id,
    context: NOT_LIVE,
  });
  const isOfThisRun = id !== undefined && operation?.variables.id === id;
  const report = isOfThisRun ? data?.import : undefined;
  const isUnreachable = isOfThisRun && error !== undefined && mayPass(error);
  const goesOn = isUnreachable || (report && isRunning(report));
  useEffect(() => {
    if (!goesOn || fetching || stale || !(report || error)) return;
    const timer = setTimeout(
      () => refetch({ requestPolicy: "network-only" }),
      isUnreachable ? RETRY_MS : POLL_MS,
    );
    return () => clearTimeout(timer);
  }, [goesOn, fetching, stale, report, error, isUnreachable, refetch]);

  const hasWritten = report?.stage === "DONE" && !report.dryRun;
  useEffect(() => {
    if (hasWritten) refreshQueries();
  }, [hasWritten]);
  return { report, error: isOfThisRun ? error : undefined };
}

export type Run = { id: string | undefined; onChange: (id: string | undefined) => void };

/** A script that the page already holds, so that there is no file to choose. */
export type Given = { file: File; reading: Reading; onLeave: () => void };

/** A file's way in: a dry run as its preview, then the real one with the same options. */
export function useImport(run: Run, into: string | undefined, given?: Given) {
  const [chosen, setChosen] = useState<{
    file: File;
    options: ImportOptions;
    previewId?: string;
  }>();
  const [sent, setSent] = useState<number>();
  const [uploadError, setUploadError] = useState<unknown>();
  const sending = useRef<AbortController>(null);
  const { report, error } = useReport(run.id);
  useEffect(() => () => sending.current?.abort(), []);

  async function start(file: File, options: ImportOptions, dryRun: boolean) {
    sending.current?.abort();
    sending.current = new AbortController();
    const { signal } = sending.current;
    setChosen((before) => ({ file, options, previewId: dryRun ? undefined : before?.previewId }));
    setUploadError(undefined);
    setSent(0);
    try {
      const id = await upload(file, { ...options, dryRun }, setSent, signal);
      if (dryRun) setChosen({ file, options, previewId: id });
      await run.onChange(id);
    } catch (failure) {
      if (!signal.aborted) setUploadError(failure);
    }
    if (!signal.aborted) setSent(undefined);
  }

  const previewGiven = useEffectEvent(({ file, reading }: Given) =>
    start(file, { skipInvalid: false, reading }, true),
  );
  useEffect(() => {
    if (given) previewGiven(given);
  }, [given]);

  return {
    file: chosen?.file,
    options: chosen?.options,
    /** The share of the file that has gone, while it is being sent. */
    sent,
    report: sent === undefined ? report : undefined,
    error: uploadError ?? error,
    /** What is shown is the preview of the very file and options that are held. */
    canCommit: report !== undefined && report?.id === chosen?.previewId,
    choose: (file: File, encoding: string | undefined) =>
      start(file, { skipInvalid: false, encoding, into }, true),
    adjust: (change: Partial<ImportOptions>) =>
      chosen && start(chosen.file, { ...chosen.options, ...change }, true),
    commit: () => chosen && start(chosen.file, chosen.options, false),
    reset() {
      sending.current?.abort();
      setChosen(undefined);
      setSent(undefined);
      setUploadError(undefined);
      run.onChange(undefined);
    },
  };
}

export type ImportState = ReturnType<typeof useImport>;
