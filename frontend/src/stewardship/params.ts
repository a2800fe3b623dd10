import * as v from "valibot";
import { param } from "../address/queryString";

export const REPORTS = ["EXPIRED", "STALE", "NO_OWNER", "NO_DESCRIPTION", "NO_READER"] as const;

/** The id of the container that a page keeps to. */
const within = param(v.string());

export const reportParams = v.object({
  report: param(v.picklist(REPORTS)),
  days: param(v.pipe(v.string(), v.regex(/^[1-9]\d{0,3}$/))),
  within,
});

export const suggestionParams = v.object({ tag: param(v.string()), within });
