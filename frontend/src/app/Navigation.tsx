import { ActionIcon, Menu } from "@mantine/core";
import { Link, useLocation } from "@tanstack/react-router";
import { Menu as MenuIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./Shell.module.css";

const SECTIONS = [
  { to: "/", name: "map" },
  { to: "/search", name: "search" },
  { to: "/glossary", name: "glossary" },
  { to: "/classifications", name: "classifications" },
  { to: "/domains", name: "domains" },
  { to: "/stewardship", name: "stewardship" },
  { to: "/types", name: "types" },
  { to: "/sql", name: "sql" },
  { to: "/import", name: "imports" },
] as const;

/** The section at the top of a page's breadcrumb, where its address does not say so. */
function sectionAbove(pathname: string) {
  if (/^\/(asset|edit)\//.test(pathname)) return "/";
  return /^\/(sources|integrations)/.test(pathname) ? "/import" : undefined;
}

/** The sections in a row, or behind a button where the row would not fit. */
export function Navigation() {
  const { t } = useTranslation();
  const parent = useLocation({ select: ({ pathname }) => sectionAbove(pathname) });
  const links = SECTIONS.map(({ to, name }) => ({
    to,
    activeOptions: { exact: to === "/", includeSearch: false },
    "aria-current": to === parent || undefined,
    children: t(`shell.nav.${name}`),
  }));
  return (
    <nav className={classes.navigation} aria-label={t("shell.sections")}>
      <div className={classes.sections}>
        {links.map((link) => (
          <Link key={link.to} {...link} />
        ))}
      </div>
      <div className={classes.sectionMenu}>
        <Menu position="bottom-start" width={220}>
          <Menu.Target>
            <ActionIcon aria-label={t("shell.menu")}>
              <MenuIcon size={20} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {links.map(({ children, ...link }) => (
              <Menu.Item key={link.to} renderRoot={(props) => <Link {...link} {...props} />}>
                {children}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </div>
    </nav>
  );
}
