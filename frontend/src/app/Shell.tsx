import { Link, Outlet, useLocation, useNavigate, useRouteContext } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { LanguageMenu } from "../i18n/LanguageMenu";
import { SearchBox } from "../search/SearchBox";
import { AccountMenu } from "../session/AccountMenu";
import { ThemeMenu } from "../theme/ThemeMenu";
import { Brand } from "./Brand";
import classes from "./Shell.module.css";

export function Shell() {
  const { t } = useTranslation();
  const { viewer } = useRouteContext({ from: "/shell" });
  const navigate = useNavigate();
  const onSearchPage = useLocation({ select: ({ pathname }) => pathname === "/" });
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <a className={classes.skip} href="#content">
          {t("shell.skip")}
        </a>
        <Link to="/" className={classes.home} aria-label="Gazetteer">
          <Brand />
        </Link>
        <nav className={classes.sections} aria-label={t("shell.sections")}>
          <Link to="/" activeOptions={{ exact: true, includeSearch: false }}>
            {t("search.title")}
          </Link>
          <a href="/graphiql">{t("shell.api")}</a>
        </nav>
        <div className={classes.search}>
          {!onSearchPage && (
            <SearchBox onSearch={(q) => navigate({ to: "/", search: { q: q || undefined } })} />
          )}
        </div>
        <div className={classes.menus}>
          <LanguageMenu />
          <ThemeMenu />
          <AccountMenu viewer={viewer} />
        </div>
      </header>
      <main id="content" className={classes.content} tabIndex={-1}>
        <Outlet />
      </main>
    </div>
  );
}
