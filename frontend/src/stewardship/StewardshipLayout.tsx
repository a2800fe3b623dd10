import { Link, Outlet, useSearch } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { Page, PageHeading } from "../ui/Page";
import section from "../ui/section.module.css";

const WHATEVER_THE_FILTERS = { exact: true, includeSearch: false };

export function StewardshipLayout() {
  const { t } = useTranslation("stewardship");
  const { canManageTypes } = useAbilities();
  const within = useSearch({ strict: false, select: ({ within }) => [within].flat()[0] });
  return (
    <Page narrow>
      <PageHeading title={t("shell.nav.stewardship")} note={t("lead")} />
      <nav className={section.tabs} aria-label={t("asset.sections")}>
        <Link to="/stewardship" search={{ within }} activeOptions={WHATEVER_THE_FILTERS}>
          {t("reports.title")}
        </Link>
        <Link
          to="/stewardship/suggestions"
          search={{ within }}
          activeOptions={WHATEVER_THE_FILTERS}
        >
          {t("suggestions.title")}
        </Link>
        <Link to="/stewardship/twins">{t("twins.title")}</Link>
        {canManageTypes && <Link to="/stewardship/rules">{t("rules.title")}</Link>}
      </nav>
      <Outlet />
    </Page>
  );
}
