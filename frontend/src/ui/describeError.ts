import type { TFunction } from "i18next";
import { CombinedError } from "urql";

export function describeError(error: unknown, t: TFunction): string {
  if (error instanceof CombinedError) {
    const refusal = error.graphQLErrors[0];
    if (refusal) return refusal.message;
    const status: number | undefined = error.response?.status;
    return status ? t("states.badReply", { status }) : t("states.unreachable");
  }
  return error instanceof Error ? error.message : t("states.unknownCause");
}
