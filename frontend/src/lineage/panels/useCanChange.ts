import type { Action } from "../../gql/graphql";
import { useViewer } from "../../session/useAbilities";
import { useInteraction } from "../interaction";

/** The past cannot be changed. */
export function useCanChange(action: Action = "EDIT"): boolean {
  const { actions } = useViewer();
  return useInteraction().params.asOf === undefined && actions.includes(action);
}
