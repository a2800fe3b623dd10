import { Ban, Check, CircleAlert, Clock, RotateCw, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { SourceRunState } from "../../gql/graphql";
import { type ChipLook, ToneChip } from "../../ui/ToneChip";

const LOOKS: Record<SourceRunState, ChipLook> = {
  WAITING: { icon: Clock },
  RUNNING: { icon: RotateCw },
  DONE: { icon: Check, tone: "good" },
  PARTLY_FAILED: { icon: TriangleAlert, tone: "warning" },
  FAILED: { icon: CircleAlert, tone: "bad" },
  NEEDS_CONFIRMATION: { icon: TriangleAlert, tone: "warning" },
  CANCELLED: { icon: Ban },
};

export function RunState({ state }: { state: SourceRunState }) {
  const { t } = useTranslation("sources");

  return <ToneChip {...LOOKS[state]}>{t(`run.states.${state}`)}</ToneChip>;
}
