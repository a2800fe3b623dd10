import { Outlet } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { WithSidebar } from "../ui/Page";
import { Commands } from "./commands";
import { Sidebar } from "./Sidebar";

export function GlossaryLayout() {
  const { t } = useTranslation();
  return (
    <Commands>
      <WithSidebar label={t("glossary.browse")} sidebar={<Sidebar />}>
        <Outlet />
      </WithSidebar>
    </Commands>
  );
}
