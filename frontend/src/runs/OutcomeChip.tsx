import { Ban, Check, CircleDashed, CircleX, RotateCw, TriangleAlert } from "lucide-react";
import type { CheckState, JobRunState } from "../gql/graphql";
import classes from "../ui/toneChip.module.css";

const LOOKS = {
  UNKNOWN: { Icon: CircleDashed, tone: "plain" },
  NOT_RUN: { Icon: CircleDashed, tone: "plain" },
  RUNNING: { Icon: RotateCw, tone: "plain" },
  SKIPPED: { Icon: Ban, tone: "plain" },
  SUCCEEDED: { Icon: Check, tone: "good" },
  PASSED: { Icon: Check, tone: "good" },
  ABORTED: { Icon: Ban, tone: "warning" },
  WARNED: { Icon: TriangleAlert, tone: "warning" },
  FAILED: { Icon: CircleX, tone: "bad" },
};

type Props = { state: JobRunState | CheckState; children: string };

export function OutcomeChip({ state, children }: Props) {
  const { Icon, tone } = LOOKS[state];
  return (
    <span className={classes.chip} data-tone={tone}>
      <Icon size={12} />
      {children}
    </span>
  );
}
