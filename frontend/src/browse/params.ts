import * as v from "valibot";
import { param } from "../address/queryString";
import { ROLES } from "../entity/roles";

export const narrowing = v.object({
  /** Filters the tree. */
  find: param(v.string()),
  /** These two filter the list of assets. */
  q: param(v.string()),
  role: param(v.picklist(ROLES)),
});

export type Narrowing = v.InferOutput<typeof narrowing>;
