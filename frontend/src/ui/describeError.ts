import type { TFunction } from "i18next";
import { CombinedError } from "urql";
import { type Mistake, Refusal } from "../api/Refusal";

const MISTAKES_SHOWN = 5;

export const describeMistake = ({ code, message }: Mistake, t: TFunction) =>
  t("change.mistake", { kind: t(`errors.${code}`), message });

export function describeError(error: unknown, t: TFunction): string {
  if (error instanceof Refusal) {
    const shown = error.mistakes.slice(0, MISTAKES_SHOWN);
    return shown.map((mistake) => describeMistake(mistake, t)).join("\n");
  }
  if (error instanceof CombinedError) {
    const refusal = error.graphQLErrors[0];
    if (refusal) return refusal.message;
    const status: number | undefined = error.response?.status;
    if (status === 429) return t("errors.TOO_MANY_REQUESTS");
    return status ? t("states.badReply", { status }) : t("states.unreachable");
  }
  return error instanceof Error ? error.message : t("states.unknownCause");
}
