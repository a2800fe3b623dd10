import { useAbilities } from "../../session/useAbilities";
import { useInteraction } from "../interaction";

/** The past cannot be changed. */
export function useCanChange(): boolean {
  const { canEdit } = useAbilities();
  return useInteraction().params.asOf === undefined && canEdit;
}
