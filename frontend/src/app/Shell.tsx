import { Link, Outlet, useMatch } from "@tanstack/react-router";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { CatalogSwitcher } from "../catalogs/CatalogSwitcher";
import { Bell } from "../notices/Bell";
import { HeaderSearch } from "../search/HeaderSearch";
import { AccountMenu } from "../session/AccountMenu";
import { useAbilities, useViewer } from "../session/useAbilities";
import { ThemeMenu } from "../theme/ThemeMenu";
import { Brand } from "../ui/Brand";
import { LanguageMenu } from "../ui/LanguageMenu";
import { Navigation } from "./Navigation";
import classes from "./Shell.module.css";

const Background = lazy(() => import("./Background"));
const NoEntryPage = lazy(() => import("../catalogs/NoEntryPage"));

export function Shell() {
  const { t } = useTranslation();
  const viewer = useViewer();
  const { canSee } = useAbilities();
  const isOwnPage = useMatch({ from: "/shell/account", shouldThrow: false, select: () => true });
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <a className={classes.skip} href="#content">
          {t("shell.skip")}
        </a>
        <Link to="/" className={classes.home} aria-label="Gazetteer">
          <Brand />
        </Link>
        <CatalogSwitcher className={classes.switcher} />
        {canSee && <Navigation />}
        <div className={classes.search}>{canSee && <HeaderSearch />}</div>
        <div className={classes.menus}>
          {canSee && <Bell />}
          <LanguageMenu />
          <ThemeMenu />
          <AccountMenu viewer={viewer} />
        </div>
      </header>
      <main id="content" className={classes.content} tabIndex={-1}>
        {canSee || isOwnPage ? (
          <Outlet />
        ) : (
          <Suspense>
            <NoEntryPage />
          </Suspense>
        )}
      </main>
      <Suspense>
        <Background follows={canSee} />
      </Suspense>
    </div>
  );
}
