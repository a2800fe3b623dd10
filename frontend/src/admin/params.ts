import * as v from "valibot";
import { ACTIONS } from "../access/actions";
import { param, timeParam } from "../address/queryString";
import type { SecurityEventKind } from "../gql/graphql";

export const EVENT_KINDS = [
  "SIGN_IN",
  "SIGN_IN_FAILED",
  "SIGN_OUT",
  "DENIED",
  "POLICY_CHANGED",
  "ACCESS_CHANGED",
  "EXPORT",
  "READ",
] as const satisfies SecurityEventKind[];

export const filterParams = v.object({ q: param(v.string()) });

export const explainParams = v.object({
  user: param(v.string()),
  entity: param(v.string()),
  action: param(v.picklist(ACTIONS)),
});

export const logParams = v.object({
  kind: param(v.picklist(EVENT_KINDS)),
  actor: param(v.string()),
  text: param(v.string()),
  since: timeParam,
  until: timeParam,
});

export type LogParams = v.InferOutput<typeof logParams>;
