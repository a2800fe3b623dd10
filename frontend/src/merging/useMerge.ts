import { useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../api/send";
import { useChange } from "../entity/edit/useChange";
import { titleOf } from "../entity/labels";
import { graphql } from "../gql";
import { describeError } from "../ui/describeError";
import type { Pair } from "./twins";

// An entity in the answer makes the cache forget all entities, which a dry run must not.
const MergeDocument = graphql(`
  mutation MergeEntities($duplicate: ID!, $original: ID!, $reason: String, $dryRun: Boolean!) {
    entityMerge(
      duplicate: { id: $duplicate }
      original: { id: $original }
      reason: $reason
      dryRun: $dryRun
    ) {
      entity @skip(if: $dryRun) { id }
      count
      userErrors { ...Mistake }
    }
  }
`);

type Trial = { pair: Pair; count?: number | null; error?: unknown };

const write = ({ duplicate, original }: Pair, dryRun: boolean, reason?: string) =>
  send(MergeDocument, { duplicate: duplicate.id, original: original.id, reason, dryRun });

/** Tries each pair that it is given. `count` is known once the server would accept this one. */
export function useMerge(pair: Pair | undefined, onDone: () => void) {
  const { t } = useTranslation("merging");
  const { t: common } = useTranslation();
  const navigate = useNavigate();
  const { run, busy, problem } = useChange({ inline: true });
  const [lastTrial, setTrial] = useState<Trial>();
  const [submitted, setSubmitted] = useState<Pair>();
  const trial = lastTrial?.pair === pair ? lastTrial : undefined;

  useEffect(() => {
    if (!pair) return;
    let isCurrent = true;
    write(pair, true).then(
      ({ entityMerge }) => isCurrent && setTrial({ pair, count: entityMerge.count }),
      (error) => isCurrent && setTrial({ pair, error }),
    );
    return () => {
      isCurrent = false;
    };
  }, [pair]);

  async function merge(reason: string) {
    if (!pair) return;
    setSubmitted(pair);
    const done = t("done", { name: titleOf(pair.original) });
    if (!(await run(() => write(pair, false, reason || undefined), { done }))) return;
    onDone();
    navigate({ to: "/asset/$id", params: { id: pair.original.id } });
  }

  const refusal = trial && "error" in trial ? describeError(trial.error, common) : undefined;
  return {
    merge,
    busy,
    isTrying: !!pair && !trial,
    count: trial?.count ?? undefined,
    problem: refusal ?? (submitted === pair ? problem : undefined),
  };
}
