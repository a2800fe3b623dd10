import { Ban, Check, CircleDashed, CircleX, RotateCw, TriangleAlert } from "lucide-react";
import type { CheckState, JobRunState } from "../gql/graphql";
import { type ChipLook, ToneChip } from "../ui/ToneChip";

const LOOKS: Record<JobRunState | CheckState, ChipLook> = {
  UNKNOWN: { icon: CircleDashed },
  NOT_RUN: { icon: CircleDashed },
  RUNNING: { icon: RotateCw },
  SKIPPED: { icon: Ban },
  SUCCEEDED: { icon: Check, tone: "good" },
  PASSED: { icon: Check, tone: "good" },
  ABORTED: { icon: Ban, tone: "warning" },
  WARNED: { icon: TriangleAlert, tone: "warning" },
  FAILED: { icon: CircleX, tone: "bad" },
};

type Props = { state: JobRunState | CheckState; children: string };

export function OutcomeChip({ state, children }: Props) {
  return <ToneChip {...LOOKS[state]}>{children}</ToneChip>;
}
