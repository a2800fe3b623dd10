import * as v from "valibot";
import { param } from "../address/queryString";
import { DIALECTS } from "../imports/dialects";

export const sqlParams = v.object({
  text: param(v.string()),
  /** In place of a text that is too long for an address: its key in the tab's storage. */
  draft: param(v.string()),
  file: param(v.string()),
  dialect: param(v.picklist(DIALECTS)),
  system: param(v.string()),
  namespace: param(v.string()),
  variables: param(v.string()),
  tab: param(v.literal("impact")),
  selected: param(v.string()),
});

export type SqlParams = v.InferOutput<typeof sqlParams>;
