import { Link, Outlet } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { refreshQueries } from "../api/refresh";
import { useAbilities } from "../session/useAbilities";
import { Page, PageHeading } from "../ui/Page";
import { EmptyState } from "../ui/States";
import section from "../ui/section.module.css";

const POLL_MS = 10_000;

export function IntegrationsLayout() {
  const { t } = useTranslation("integrations");
  const { canAdminister } = useAbilities();

  // Neither a dead letter nor a webhook's progress is in the change feed.
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refreshQueries(), POLL_MS);
    return () => clearInterval(timer);
  }, []);

  if (!canAdminister) {
    return <EmptyState icon={Lock} title={t("errors.FORBIDDEN")} text={t("forbidden")} isPage />;
  }
  return (
    <Page narrow>
      <PageHeading title={t("imports.integrations")} note={t("lead")} />
      <nav className={section.tabs} aria-label={t("asset.sections")}>
        <Link to="/integrations" activeOptions={{ exact: true }}>
          {t("letters.title")}
        </Link>
        <Link to="/integrations/webhooks">{t("webhooks.title")}</Link>
      </nav>
      <Outlet />
    </Page>
  );
}
