import { Link, Outlet, useRouteContext } from "@tanstack/react-router";
import { lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { LanguageMenu } from "../i18n/LanguageMenu";
import { Bell } from "../notices/Bell";
import { HeaderSearch } from "../search/HeaderSearch";
import { AccountMenu } from "../session/AccountMenu";
import { ThemeMenu } from "../theme/ThemeMenu";
import { Brand } from "./Brand";
import { Navigation } from "./Navigation";
import classes from "./Shell.module.css";

const Background = lazy(() => import("./Background"));

export function Shell() {
  const { t } = useTranslation();
  const { viewer } = useRouteContext({ from: "/shell" });
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <a className={classes.skip} href="#content">
          {t("shell.skip")}
        </a>
        <Link to="/" className={classes.home} aria-label="Gazetteer">
          <Brand />
        </Link>
        <Navigation />
        <div className={classes.search}>
          <HeaderSearch />
        </div>
        <div className={classes.menus}>
          <Bell />
          <LanguageMenu />
          <ThemeMenu />
          <AccountMenu viewer={viewer} />
        </div>
      </header>
      <main id="content" className={classes.content} tabIndex={-1}>
        <Outlet />
      </main>
      <Suspense>
        <Background />
      </Suspense>
    </div>
  );
}
