import type { Action } from "../gql/graphql";

export const ACTIONS = [
  "SEE",
  "EDIT",
  "TAG",
  "DELETE",
  "INGEST",
  "EXPORT",
  "MANAGE_GLOSSARY",
  "MANAGE_TYPES",
  "ADMINISTER",
] as const satisfies Action[];

/** Only a role makes an administrator. */
export const POLICY_ACTIONS = ACTIONS.filter((action) => action !== "ADMINISTER");
