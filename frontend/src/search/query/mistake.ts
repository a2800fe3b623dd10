import type { CombinedError } from "urql";

export type QueryMistake = { from: number; to: number; message: string; suggestion?: string };

/** A refusal that points at a part of the query's text. */
export function mistakeIn(error: CombinedError | undefined): QueryMistake | undefined {
  const [refusal] = error?.graphQLErrors ?? [];
  const { start, end, suggestion } = refusal?.extensions ?? {};
  if (!refusal || typeof start !== "number" || typeof end !== "number") return undefined;
  const mistake = { from: start, to: end, message: refusal.message };
  return typeof suggestion === "string" ? { ...mistake, suggestion } : mistake;
}

export const corrected = (text: string, { from, to, suggestion = "" }: QueryMistake) =>
  text.slice(0, from) + suggestion + text.slice(to);
