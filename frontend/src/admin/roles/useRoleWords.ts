import { useTranslation } from "react-i18next";
import { listOf } from "../../i18n/listOf";
import { builtInRole, roleName } from "../../session/roleNames";
import type { Role } from "./documents";

/** The server leaves the wording of built-in roles to its clients. */
export function useRoleWords() {
  const { t, i18n } = useTranslation("admin");
  const { t: common } = useTranslation();
  const title = (name: string) => roleName(name, common);
  return {
    title,
    list: (names: string[]) => listOf(names.map(title), i18n.language),
    description({ name, description }: Role) {
      const builtIn = builtInRole(name);
      return builtIn ? t(`userRoles.descriptions.${builtIn}`) : description;
    },
  };
}
