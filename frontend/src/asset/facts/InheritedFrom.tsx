import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { titleOf } from "../../entity/labels";
import type { EntityTitleFragment } from "../../gql/graphql";
import classes from "../Governance.module.css";

/** Names the container that passed a domain, a layer or owners down, if one did. */
export function InheritedFrom({
  container,
}: {
  container: EntityTitleFragment | null | undefined;
}) {
  const { t } = useTranslation();
  if (!container) return null;
  return (
    <Link to="/asset/$id" params={{ id: container.id }} className={classes.inherited}>
      {t("entity.inheritedFrom", { name: titleOf(container) })}
    </Link>
  );
}
