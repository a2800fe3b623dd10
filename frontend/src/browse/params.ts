import * as v from "valibot";
import { param } from "../app/queryString";
import { ROLES } from "../entity/roles";

/** How a list of assets is narrowed. */
export const narrowing = { q: param(v.string()), role: param(v.picklist(ROLES)) };

export type Narrowing = v.InferOutput<v.ObjectSchema<typeof narrowing, undefined>>;
