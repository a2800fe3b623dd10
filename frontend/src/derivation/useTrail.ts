import { useEffect, useEffectEvent, useState } from "react";
import { onRefresh } from "../api/refresh";
import { read } from "../api/send";
import { useLanguage } from "../i18n/useLanguage";
import { type Column, type Derivation, DerivationsDocument } from "./derivations";
import { readTrail, type Trail } from "./trail";

type Outcome = { trail?: Trail<Column, Derivation>; limit?: number; error?: unknown };

/** A column's trail, kept up to date. The last one stays until the next has come. */
export function useTrail(start: Column, limit: number) {
  const language = useLanguage();
  const [outcome, setOutcome] = useState<Outcome>({});
  const [attempt, setAttempt] = useState(0);
  const follow = useEffectEvent(() =>
    readTrail<Column, Derivation>(
      start,
      limit,
      async (id) => (await read(DerivationsDocument, { id, language })).derivations,
    ),
  );
  useEffect(() => {
    let latest = 0;
    async function reread(isRefresh: boolean) {
      const turn = ++latest;
      const next: Outcome = await follow().then(
        (trail) => ({ trail, limit }),
        (error: unknown) => ({ error }),
      );
      if (turn !== latest) return;
      // Nobody asked for a refresh, so its failure must not take the trail away.
      setOutcome((now) => (isRefresh && now.trail && !next.trail ? now : next));
    }
    reread(false);
    const stopListening = onRefresh(() => reread(true));
    return () => {
      stopListening();
      latest++;
    };
  }, [limit, language, attempt]);
  return { ...outcome, busy: outcome.limit !== limit, retry: () => setAttempt(attempt + 1) };
}
