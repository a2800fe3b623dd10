import type { TFunction } from "i18next";

const BUILT_IN_ROLES = ["viewer", "editor", "steward", "administrator", "ingest"] as const;

export const builtInRole = (name: string) => BUILT_IN_ROLES.find((it) => it === name);

/** A built-in role's name is in the reader's language, and any other as its author wrote it. */
export function roleName(name: string, t: TFunction): string {
  const builtIn = builtInRole(name);
  return builtIn ? t(`account.roles.${builtIn}`) : name;
}
