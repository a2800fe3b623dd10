import { Ban, Check, CircleAlert, Clock, RotateCw, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { SourceRunState } from "../../gql/graphql";
import classes from "../../ui/toneChip.module.css";

const LOOKS = {
  WAITING: { Icon: Clock, tone: "plain" },
  RUNNING: { Icon: RotateCw, tone: "plain" },
  DONE: { Icon: Check, tone: "good" },
  PARTLY_FAILED: { Icon: TriangleAlert, tone: "warning" },
  FAILED: { Icon: CircleAlert, tone: "bad" },
  NEEDS_CONFIRMATION: { Icon: TriangleAlert, tone: "warning" },
  CANCELLED: { Icon: Ban, tone: "plain" },
};

export function RunState({ state }: { state: SourceRunState }) {
  const { t } = useTranslation("sources");
  const { Icon, tone } = LOOKS[state];
  return (
    <span className={classes.chip} data-tone={tone}>
      <Icon size={12} />
      {t(`run.states.${state}`)}
    </span>
  );
}
