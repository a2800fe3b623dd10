import { useRouteContext } from "@tanstack/react-router";

export const useViewer = () => useRouteContext({ from: "/shell", select: ({ viewer }) => viewer });

/** What the viewer may do in this catalog. The server decides; this only hides what it would refuse. */
export function useAbilities() {
  const { actions } = useViewer();
  return {
    canSee: actions.includes("SEE"),
    canEdit: actions.includes("EDIT"),
    canTag: actions.includes("TAG"),
    canDelete: actions.includes("DELETE"),
    canIngest: actions.includes("INGEST"),
    canExport: actions.includes("EXPORT"),
    canManageGlossary: actions.includes("MANAGE_GLOSSARY"),
    canManageTypes: actions.includes("MANAGE_TYPES"),
    canAdminister: actions.includes("ADMINISTER"),
  };
}
