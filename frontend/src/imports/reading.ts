import type { SqlDialect, SqlOptions } from "../gql/graphql";

/** How scripts are to be read, as it was typed. */
export type Reading = {
  dialect?: SqlDialect;
  system?: string;
  namespace?: string;
  variables?: string;
};

/** Reads `a=1, b=2`. A comma that no `name=` follows belongs to the value. */
export function parseVariables(text: string): Record<string, string> {
  const pairs = text.split(/[,，;]\s*(?=[\p{L}\d_.:]+\s*=)/u).flatMap((pair) => {
    const [, name, value = ""] = pair.match(/^\s*([^=\s]+)\s*=(.*)$/) ?? [];
    return name ? [[name, value.trim()]] : [];
  });
  return Object.fromEntries(pairs);
}

export const toOptions = ({ dialect, system, namespace, variables }: Reading): SqlOptions => ({
  dialect,
  system: system?.trim() || undefined,
  defaultNamespace: namespace?.trim() || undefined,
  variables: variables ? parseVariables(variables) : undefined,
});
