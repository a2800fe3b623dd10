import { useRouteContext } from "@tanstack/react-router";

/** What the viewer's role allows. The server decides; this only hides what it would refuse. */
export function useAbilities() {
  const role = useRouteContext({ from: "/shell", select: ({ viewer }) => viewer.role });
  const isAdministrator = role === "ADMINISTRATOR";
  return {
    canEdit: role !== "VIEWER",
    canManageTypes: isAdministrator,
    canManageSources: isAdministrator,
    canManageIntegrations: isAdministrator,
    canManageTagRules: isAdministrator,
  };
}
