import * as v from "valibot";
import { param } from "../address/queryString";

/** Those that the types' pages list. Classifications have their own. */
export const CATEGORIES = [
  "ENTITY",
  "BUSINESS_METADATA",
  "RELATIONSHIP",
  "STRUCT",
  "ENUM",
] as const;

export const typesParams = v.object({ define: param(v.picklist(CATEGORIES)) });

/** For the page of a type or a tag. */
export const typeParams = v.object({ form: param(v.picklist(["edit", "subtype"])) });
