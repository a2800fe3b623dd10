import { BadgeCheck, PencilLine, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { LifecycleState, TermState } from "../gql/graphql";
import classes from "./entity.module.css";

const ICONS = {
  DRAFT: PencilLine,
  CERTIFIED: BadgeCheck,
  APPROVED: BadgeCheck,
  DEPRECATED: TriangleAlert,
};

/** How far an asset or a term can be relied on. */
export function StateChip({ state }: { state: LifecycleState | TermState | undefined }) {
  const { t } = useTranslation();
  if (!state) return null;
  const Icon = ICONS[state];
  return (
    <span className={classes.state} data-state={state}>
      <Icon size={12} />
      {t(`lifecycle.${state}`)}
    </span>
  );
}
