import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { refreshQueries } from "../../api/refresh";
import type { EffectCountsFragment } from "../../gql/graphql";
import { confirm, type Question } from "../../ui/confirm";
import { describeError } from "../../ui/describeError";
import { toast, toastError } from "../../ui/toast";
import { EffectSummary, widestReachOf } from "../EffectSummary";

/** One slow query on the page must not keep an editor open. */
const LONGEST_REFRESH_WAIT_MS = 1500;

export type ChangeOptions<Result> = {
  /** What a toast says afterwards. */
  done?: string;
  /** Offered in that toast. */
  undo?: (result: Result) => Promise<unknown>;
  /** For a write that cannot always be undone. */
  canUndo?: (result: Result) => boolean;
  /** Asked first. */
  confirm?: Question & {
    /** Makes a dry run first, whose counts the question shows. */
    effect?: (result: Result) => EffectCountsFragment | null | undefined;
    /** Skips the question unless the dry run reaches more entities than this. */
    above?: number;
  };
};

type Write<Result> = (dryRun: boolean) => Promise<Result>;

async function isConfirmed<Result>(write: Write<Result>, options: ChangeOptions<Result>) {
  if (!options.confirm) return true;
  const { effect: effectOf, above, ...question } = options.confirm;
  const effect = effectOf?.(await write(true));
  if (!effect) return confirm(question);
  if (above !== undefined && widestReachOf(effect) <= above) return true;
  return confirm({ ...question, details: <EffectSummary effect={effect} /> });
}

const showChanges = () =>
  Promise.race([
    refreshQueries({ afterOwnWrite: true }),
    new Promise((resolve) => setTimeout(resolve, LONGEST_REFRESH_WAIT_MS)),
  ]);

/**
 * Makes changes to the catalog. `run` gives the write's result once the page shows it, or
 * undefined if it was declined or failed. A failure is told in a toast, unless a form takes it
 * `inline` and shows `problem` itself.
 */
export function useChange({ inline = false } = {}) {
  const { t } = useTranslation();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  const run = useCallback(
    async <Result,>(write: Write<Result>, options: ChangeOptions<Result> = {}) => {
      const { done, undo, canUndo = () => true } = options;
      async function takeBack(result: Result) {
        try {
          await undo?.(result);
          await showChanges();
          toast(t("change.undone"));
        } catch (failure) {
          toastError(t("change.undoFailed"), describeError(failure, t));
        }
      }

      setBusy(true);
      setError(undefined);
      try {
        if (!(await isConfirmed(write, options))) return undefined;
        const result = await write(false);
        await showChanges();
        const offer = { label: t("change.undo"), run: () => takeBack(result) };
        if (done) toast(done, undo && canUndo(result) ? offer : undefined);
        return result;
      } catch (failure) {
        setError(failure);
        if (!inline) toastError(t("change.failed"), describeError(failure, t));
        return undefined;
      } finally {
        setBusy(false);
      }
    },
    [inline, t],
  );

  return { run, busy, error, problem: error === undefined ? undefined : describeError(error, t) };
}
