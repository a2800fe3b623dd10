import { createContext, use } from "react";
import type { Action } from "../gql/graphql";
import { useViewer } from "../session/useAbilities";
import { isVocabulary, type OptionalRole } from "./roles";

export type Guarded = { role?: OptionalRole; allowedActions: Action[] };

/**
 * A page may show the past, or something deleted. Neither can be changed.
 * Policies may allow more or less on its `subject` than elsewhere in the catalog.
 */
export const Viewpoint = createContext<{ asOf?: string; isDeleted?: boolean; subject?: Guarded }>(
  {},
);

export const useAsOf = () => use(Viewpoint).asOf;

/** To edit or delete a part of a glossary is to manage the glossary. */
export function allows({ role, allowedActions }: Guarded, action: Action): boolean {
  const isManaged = isVocabulary(role) && (action === "EDIT" || action === "DELETE");
  return allowedActions.includes(isManaged ? "MANAGE_GLOSSARY" : action);
}

/** Whether the viewer may now change the subject in that way, or without one anything at all. */
export function useEditable(action: Action = "EDIT"): boolean {
  const { asOf, isDeleted, subject } = use(Viewpoint);
  const { actions } = useViewer();
  return allows(subject ?? { allowedActions: actions }, action) && !asOf && !isDeleted;
}
