import { Link, Outlet } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities, useViewer } from "../session/useAbilities";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState } from "../ui/States";
import section from "../ui/section.module.css";

const TABS = [
  { to: "/admin", name: "users" },
  { to: "/admin/groups", name: "groups" },
  { to: "/admin/roles", name: "userRoles" },
  { to: "/admin/policies", name: "policies" },
  { to: "/admin/explain", name: "explain" },
  { to: "/admin/workspaces", name: "workspaces" },
  { to: "/admin/catalogs", name: "catalogs" },
  { to: "/admin/accounts", name: "accounts" },
  { to: "/admin/log", name: "log" },
  { to: "/admin/status", name: "server" },
] as const;

const FOR_OPERATORS = ["accounts", "server"];

export function AdminLayout() {
  // Dialogs use both, and must not take the page away while they wait for one.
  const { t } = useTranslation(["admin", "access"]);
  const { isOperator } = useViewer();
  if (!useAbilities().canAdminister) {
    return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("forbidden")} isPage />;
  }
  return (
    <Page narrow>
      <PageHeading title={t("account.administration")} note={t("lead")} />
      <nav className={section.tabs} aria-label={t("asset.sections")}>
        {TABS.filter(({ name }) => isOperator || !FOR_OPERATORS.includes(name)).map(
          ({ to, name }) => (
            <Link key={to} to={to} activeOptions={{ exact: true, includeSearch: false }}>
              {t(`${name}.title`)}
            </Link>
          ),
        )}
      </nav>
      <Outlet />
    </Page>
  );
}
