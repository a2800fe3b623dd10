import { useTranslation } from "react-i18next";
import type { Action } from "../gql/graphql";
import { listOf } from "../i18n/listOf";

export function useActionList() {
  const { t, i18n } = useTranslation("access");
  return (actions: Action[]) =>
    listOf(
      actions.map((action) => t(`actionNames.${action}`)),
      i18n.language,
    );
}
